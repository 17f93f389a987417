# Runs a Python tool, fetching it if need be.
effects: runs-code
style: ordered
flags: --from= --with= -p|--python= -q|--quiet
operands: command
