style: lenient abbreviate
effects: read-only
flags: -i|--ignore-initial= -n|--bytes= -b|--print-bytes -l|--verbose
operands: use use text...
when:
  - {flag: -b -l, operands: read read text...}
