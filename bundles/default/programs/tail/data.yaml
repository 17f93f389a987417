names: gtail
style: lenient abbreviate numeric
effects: read-only
flags: -n|--lines= -c|--bytes= -s|--sleep-interval= --pid= --follow=?
operands: read...
when:
  - {without: -c, output: lines}
