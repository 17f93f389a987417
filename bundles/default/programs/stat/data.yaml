style: lenient abbreviate
effects: read-only
flags: -c|--format= --printf=
operands: list...
