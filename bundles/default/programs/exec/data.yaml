style: ordered
effects: read-only
flags: -c -l -a=:runs-code
operands: command
