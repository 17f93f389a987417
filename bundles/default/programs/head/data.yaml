names: ghead
style: lenient abbreviate numeric
effects: read-only
flags: -n|--lines= -c|--bytes=
operands: read...
when:
  - {without: -c, output: lines}
