# Finds a program.
effects: read-only
style: lenient
