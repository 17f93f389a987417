effects: runs-code
flags: -a -c -d -n -p -r -s -z
operands: command
when:
  - {flag: -s, operands: shell}
