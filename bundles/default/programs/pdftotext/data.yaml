# Extracts the text of a PDF, into a file beside it unless one is named.
effects: read-only
style: single-dash
flags: -layout -raw -f= -l= -q -enc=
operands: read write
when: [{max: 1, effects: changes}]
