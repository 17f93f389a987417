style: lenient abbreviate
effects: read-only
flags: -d|--delimiters=
operands: read...
