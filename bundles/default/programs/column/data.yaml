style: lenient abbreviate
effects: read-only
flags: -s|--separator= -o|--output-separator= -c|--output-width= -N|--table-columns=
operands: read...
