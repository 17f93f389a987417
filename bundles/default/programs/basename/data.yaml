style: lenient
effects: read-only
output: name
