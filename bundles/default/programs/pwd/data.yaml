style: lenient
effects: read-only
