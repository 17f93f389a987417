# Kernel settings.
effects: read-only
flags: >
  -a|-A|--all -n|--values -N|--names -e -b -d -h -q -r|--pattern= -w|--write:changes -p|-f|--load=?:changes
  --system:changes
when: [{operand: .*=.*, effects: changes}]
