# Switches Kubernetes context or namespace; lists them without an operand.
names: kubens
effects: read-only
flags: -c|--current
when: [{min: 1, effects: changes}]
