names: perl5*
style: ordered numeric
flags: -E|-e=perl -M=?:runs-code -m=?:runs-code -I= -F=? -i=? -C=? -V=? -x=? -a -c -l -n -p -s -t -T -w -W -X -S:runs-code -v|--version -h
operands: script text...
stdin: perl
when:
  - {flag: -e, operands: text..., effects: runs-code}
  - {all: -e, flag: -n -p -a, operands: read...}
  - {all: -e -i, operands: edit...}
  - {flag: -v -h, max: 0, without: -e, stdin: text, effects: read-only}
