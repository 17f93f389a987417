names: php[0-9]*
style: ordered
flags: >
  -r=code -B=code -R=code -E=code -f=script -F=script -c=use:runs-code -d=:runs-code -S=:changes -t= -n -q
  -l|--syntax-check -m|--modules --ini -v|--version -h|--help
operands: script text...
stdin: code
when:
  - {flag: -r -B -R -E, operands: text..., effects: runs-code}
  - {flag: -l, min: 1, without: -r -B -R -E, operands: read..., stdin: text, effects: read-only}
  - {flag: -v -m -h --ini, max: 0, without: -r -B -R -E -f -F, stdin: text, effects: read-only}
  - {first: '(\./)?artisan', operands: command, stdin: text, effects: runs-project}
