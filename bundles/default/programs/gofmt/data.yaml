# Go formatters, which print unless given -w.
names: goimports gofumpt
effects: read-only
style: single-dash
flags: -l -d -e -s -w -r= -local= -extra
operands: read...
when: [{flag: -w, effects: edits, operands: edit...}]
