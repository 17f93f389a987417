# Encodes Mac files. Only probing and piping write nothing.
names: applesingle macbinary
effects: changes
flags: -c|--pipe:read-only,-changes -h|--help:dry-run -V|--version:dry-run -v|--verbose -o=write
operands: read...
when: [{first: probe, effects: read-only -changes}]
