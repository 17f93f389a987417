names: unbuffer ifne
effects: read-only
flags: -v -e -p -n
operands: command
