effects: elevates
flags: -c
operands: text shell
