style: lenient abbreviate
effects: changes
flags: -m|--mode=
operands: create...
