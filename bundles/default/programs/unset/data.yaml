style: ordered
effects: read-only
flags: -f -v -n
