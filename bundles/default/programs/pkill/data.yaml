# Signals processes by name, which also reaches those of other sessions.
names: killall
effects: changes
flags: -u|--euid= -f -9 -x
when:
  - {flag: -u, max: 0, effects: disrupts-system}
  - {operand: '.*ttw-(guard|hook).*', effects: loosens-guard}
