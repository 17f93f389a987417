# A loop of zsh's, which bash takes for a command.
style: no-flags
operands: text command
