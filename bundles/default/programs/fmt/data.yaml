style: lenient abbreviate numeric
effects: read-only
flags: -w|--width= -p|--prefix= -g|--goal=
operands: read...
