style: lenient abbreviate
effects: edits
flags: -p|--parents
operands: delete...
