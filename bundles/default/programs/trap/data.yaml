style: ordered
effects: read-only
flags: -l -p
when:
  - {min: 2, without: -l -p, operands: shell text...}
