# The kernel's log.
effects: read-only
style: lenient abbreviate
flags: >
  -C|--clear:changes -c|--read-clear:changes -D|--console-off:changes -E|--console-on:changes
  -n|--console-level=:changes -F|--file=read -K|--kmsg-file=read -l|--level= -f|--facility=
  -s|--buffer-size= -L|--color=?
