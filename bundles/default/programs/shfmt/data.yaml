# Formats shell scripts.
effects: read-only
style: single-dash
flags: -l|-list -d|-diff -w|-write -s|-simplify -i|-indent= -ci -bn -sr -ln=
operands: read...
when: [{flag: -w, effects: edits, operands: edit...}]
