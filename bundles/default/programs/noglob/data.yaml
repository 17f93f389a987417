# Modifiers that zsh takes before a command, and the -- that bash takes after time.
names: nocorrect --
style: no-flags
effects: read-only
operands: command
