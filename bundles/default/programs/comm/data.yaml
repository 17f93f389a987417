style: lenient abbreviate numeric
effects: read-only
flags: --output-delimiter=
operands: read...
