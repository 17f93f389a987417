style: lenient abbreviate numeric
effects: read-only
flags: -h|--header= -l|--length= -w|--width= -o|--indent=
operands: read...
