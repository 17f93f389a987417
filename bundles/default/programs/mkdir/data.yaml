style: lenient abbreviate
effects: edits
flags: -m|--mode=
operands: create...
