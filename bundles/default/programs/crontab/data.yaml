# A user's scheduled jobs.
effects: changes
flags: -l:read-only,-changes -u= -e:runs-code -i -r:destroys-local
when: [{min: 1, effects: destroys-local}]
