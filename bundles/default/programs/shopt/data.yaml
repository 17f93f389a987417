effects: read-only
flags: -o -p -q -s -u
