# The RPM database. `-i` shows information only after `-q`.
flags: >
  -q|--query:read-only -a|--all -i|--info -l|--list -f|--file -p|--package -R|--requires --changelog
  -e|--erase:changes
when: [{operand: '(?s).*(%|://).*', effects: runs-code}] # rpm expands macros in its operands
