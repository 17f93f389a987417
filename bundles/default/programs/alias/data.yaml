effects: read-only
flags: -p
