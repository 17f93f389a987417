names: gcat
style: lenient
effects: read-only
operands: read...
