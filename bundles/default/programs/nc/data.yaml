# Raw connections.
names: ncat netcat telnet socat
effects: downloads
flags: -e|--exec=:runs-code -c|--sh-exec=:runs-code -z -v -l -u -n -w= -p=
