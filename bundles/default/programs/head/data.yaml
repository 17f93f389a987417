names: ghead
style: lenient abbreviate numeric
effects: read-only
flags: -n|--lines= -c|--bytes=
operands: read...
