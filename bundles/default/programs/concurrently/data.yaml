# Runs several commands at once.
effects: runs-project
flags: -k|--kill-others -n|--names= -c|--prefix-colors= -r|--raw
operands: shell...
