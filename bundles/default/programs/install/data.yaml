names: ginstall
style: lenient abbreviate
effects: changes
flags: >
  -d|--directory -m|--mode= -o|--owner= -g|--group= -S|--suffix= -t|--target-directory=destination
  --strip --strip-program=:runs-code
operands: source... destination
when:
  - {flag: -t, operands: source...}
  - {flag: -d, operands: create...}
