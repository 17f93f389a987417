# Formats C and its relatives.
effects: read-only
style: single-dash
flags: -i -n|-dry-run -Werror -style=
operands: read...
when: [{flag: -i, effects: edits, operands: edit...}]
