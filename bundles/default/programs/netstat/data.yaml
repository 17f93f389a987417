# Lists connections.
effects: read-only
style: lenient
