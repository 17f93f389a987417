# Given another file for its records, each shows pieces of it.
names: users
style: lenient
effects: read-only
operands: read...
