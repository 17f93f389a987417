style: ordered
effects: read-only
flags: -v=set
