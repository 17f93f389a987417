# Converts documents.
style: single-dash
flags: -info:read-only -help:read-only -convert= -cat= -stdout -stdin -output=write -encoding= -format=
operands: read...
when:
  - {flag: -convert -cat, effects: read-only}
  - {flag: -convert -cat, without: -stdout, effects: changes}
