# Finds misspellings.
names: typos
effects: read-only
flags: -w|--write-changes -L|--ignore-words-list= -S|--skip= -q=
operands: read...
when: [{flag: -w, effects: edits, operands: edit...}]
