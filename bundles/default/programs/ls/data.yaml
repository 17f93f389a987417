names: dir vdir gls exa eza lsd
style: lenient numeric
effects: read-only
operands: list...
