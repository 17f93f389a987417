# Lists mounts, or makes one.
effects: read-only
flags: -l -t|--types= -v
when: [{min: 1, effects: changes}]
