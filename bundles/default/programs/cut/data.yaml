style: lenient abbreviate
effects: read-only
flags: -b|--bytes= -c|--characters= -d|--delimiter= -f|--fields= --output-delimiter=
operands: read...
