effects: read-only
flags: -c|--ctty -f|--fork -w|--wait
operands: command
