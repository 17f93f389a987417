names: ": true false"
style: no-flags
effects: read-only
