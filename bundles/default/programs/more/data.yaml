names: zmore
style: numeric
effects: read-only
flags: -c -d -e -f -l -s -u -n|--lines=
operands: read...
when:
  - {operand: '(?s)\+.*', effects: runs-code}
