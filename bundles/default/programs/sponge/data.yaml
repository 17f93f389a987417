effects: read-only
flags: -a
operands: write
