names: proxychains4 torsocks fakeroot eatmydata valgrind rlwrap
effects: runs-code
flags: -q -f=use
operands: command
