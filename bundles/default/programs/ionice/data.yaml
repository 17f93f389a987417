style: abbreviate
effects: read-only
flags: -t|--ignore -c|--class= -n|--classdata= -p|--pid=:changes -P|--pgid=:changes -u|--uid=:changes
operands: command
