names: ruby[0-9]* jruby
style: ordered
flags: -e=ruby -r=:runs-code -I= -C=chdir -E= -F= -i=? -0=? -W=? -a -c -d -l -n -p -s -w -S:runs-code -v --version -h|--help
operands: script text...
stdin: ruby
when:
  - {flag: -e, operands: text..., effects: runs-code}
  - {all: -e, flag: -n -p, operands: read...}
  - {all: -e -i, operands: edit...}
  - {flag: -c, min: 1, without: -e, operands: read, stdin: text, effects: read-only}
  - {flag: -v --version -h, max: 0, without: -e, stdin: text, effects: read-only}
