# Deletes trees, as `rm -rf` does.
names: del-cli premove
effects: edits
flags: -g|--glob:changes -v|--verbose
operands: delete/**...
