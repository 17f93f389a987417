style: lenient abbreviate numeric
effects: read-only
flags: -f|--file=read
