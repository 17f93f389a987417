style: lenient numeric
effects: read-only
