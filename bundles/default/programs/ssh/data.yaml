effects: changes
flags: >
  -4 -6 -A -a -C -f -G -g -K -k -M -N -n -q -s -T -t -V -v -X -x -Y -y -B= -b= -c= -D= -E=write -e= -F=use -I=use -i=use
  -J= -L= -l= -m= -O= -o= -P= -p= -Q= -R= -S= -W= -w=
operands: text shell-words
stdin: shell
remote: true
when:
  - {flag: -N -W -s -G -O -V -Q, stdin: text}
  - {flag: -V -Q, max: 0, without: -o -F -I, effects: -changes read-only}
