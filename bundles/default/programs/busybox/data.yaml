names: toybox
style: ordered
effects: read-only
flags: --list --help --install:changes
operands: command
