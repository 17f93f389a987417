style: no-flags
effects: read-only
