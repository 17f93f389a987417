names: colrm
style: lenient
effects: read-only
