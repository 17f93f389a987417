names: su-exec
effects: elevates
operands: text command
