names: .
style: ordered
operands: script argument...
stdin: shell
