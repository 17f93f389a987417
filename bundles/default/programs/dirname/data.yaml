style: lenient
effects: read-only
output: folder
