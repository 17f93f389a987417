# A calculator.
effects: read-only
flags: -l|--mathlib -q|--quiet -s -w
operands: read...
