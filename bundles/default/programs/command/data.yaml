style: ordered
effects: read-only
flags: -p -v -V
operands: command
when:
  - {flag: -v -V, operands: text...}
