# Loads keys into the SSH agent.
effects: changes
flags: -l:read-only,-changes -L:read-only,-changes -E= -d:disrupts-system -D:disrupts-system -t= -K
operands: use...
when: [{min: 1, effects: runs-code}]
