# Lints GitHub workflows.
effects: read-only
style: single-dash
flags: -color -no-color -oneline -verbose -format= -ignore=
operands: read...
