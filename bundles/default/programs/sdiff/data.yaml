style: lenient abbreviate
effects: read-only
flags: -w|--width= -I|--ignore-matching-lines= -o|--output=write:changes --diff-program=:runs-code
operands: read...
