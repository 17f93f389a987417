# The Rust formatter.
effects: edits
flags: --check --edition= -l -q -v
operands: edit...
when: [{flag: --check, effects: read-only -edits, operands: read...}]
