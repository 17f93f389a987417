style: lenient abbreviate
effects: edits
flags: -d|--date= -r|--reference=list -t= --time=
operands: create...
