style: lenient
effects: read-only
flags: -t=
operands: text read...
