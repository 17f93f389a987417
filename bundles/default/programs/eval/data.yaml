style: ordered
effects: read-only
operands: shell-words
