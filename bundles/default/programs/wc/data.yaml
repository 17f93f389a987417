style: lenient abbreviate
effects: read-only
flags: --files0-from=read
operands: list...
