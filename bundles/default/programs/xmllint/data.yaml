# Checks and queries XML.
effects: read-only
style: single-dash
flags: --noout --format --xpath= --schema=read --html --nonet --recover -o|--output=write
operands: read...
when: [{operand: '.*://.*', effects: downloads}]
