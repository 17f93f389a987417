# Modifiers that zsh takes before a command.
names: nocorrect
style: no-flags
effects: read-only
operands: command
