style: lenient abbreviate
effects: read-only
flags: -F|--tab-file=read
