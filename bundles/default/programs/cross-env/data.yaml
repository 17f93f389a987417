# Sets variables for a command.
effects: read-only
style: assignments ordered
operands: command
