names: 7za 7zr 7zz
style: lenient single-dash
effects: read-only
commands:
  l t: {effects: read-only, operands: use text...}
  h: {effects: read-only, operands: use...}
  i b: read-only
  a u: {effects: changes, operands: write source/**...}
  d rn: {effects: changes, operands: edit text...}
  e x: {effects: changes, operands: use text...}
