names: unix2dos
effects: edits
flags: -k|--keepdate -q|--quiet -v|--verbose -f|--force
operands: edit...
