style: lenient abbreviate numeric
effects: read-only
flags: -w|--width=
operands: read...
