style: lenient abbreviate
effects: read-only
flags: -s|--separator=
operands: read...
