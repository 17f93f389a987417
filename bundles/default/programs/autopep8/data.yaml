# Python formatters that print unless told to work in place.
names: yapf autoflake
effects: read-only
flags: -i|--in-place -d|--diff -r|--recursive -a|--aggressive --max-line-length= --remove-all-unused-imports
operands: read...
when: [{flag: -i, effects: edits, operands: edit...}]
