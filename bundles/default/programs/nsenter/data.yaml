names: unshare setpriv
effects: elevates
flags: >
  -t|--target= -S|--setuid= -G|--setgid= --reuid= --regid= --groups= --propagation= -a|--all -m|--mount -u|--uts -i|--ipc
  -n|--net -p|--pid -U|--user -r|--map-root-user -f|--fork
operands: command
