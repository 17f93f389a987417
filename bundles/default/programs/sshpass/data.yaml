effects: read-only
flags: -e -v -p= -P= -d= -f=use
operands: command
