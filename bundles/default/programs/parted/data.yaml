# A partition editor.
flags: -l|--list:read-only -s|--script -m
when:
  - {operand: mklabel|mktable|mkpart|rm|resizepart, effects: writes-disk}
  - {min: 1, effects: changes}
