style: lenient abbreviate
effects: read-only
flags: -L|--label= --diff-program=:runs-code
operands: read...
