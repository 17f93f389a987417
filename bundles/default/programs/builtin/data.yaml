style: ordered
effects: read-only
operands: command
