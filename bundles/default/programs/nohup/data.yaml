effects: read-only
operands: command
