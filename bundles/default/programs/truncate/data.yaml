style: lenient abbreviate
effects: edits
flags: -s|--size= -r|--reference=list
operands: write...
