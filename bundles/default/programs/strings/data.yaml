style: lenient abbreviate numeric
effects: read-only
flags: -n|--bytes= -t|--radix= -e|--encoding=
operands: read...
