style: numeric abbreviate
effects: read-only
flags: -n|--adjustment=
operands: command
