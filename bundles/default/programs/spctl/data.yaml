# The macOS Gatekeeper.
flags: >
  -a|--assess:read-only --status:read-only --list:read-only -t|--type= -v|--verbose --raw --context=
  --master-disable|--global-disable:disrupts-system --disable:disrupts-system --remove:disrupts-system
operands: use...
