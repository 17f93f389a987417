names: chgrp
style: lenient abbreviate
effects: changes
flags: -R|--recursive --reference=list --from=
operands: text attributes...
when:
  - {flag: --reference, operands: attributes...}
  - {flag: -R, recursive: true}
