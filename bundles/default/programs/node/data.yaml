checked: nodejs 26.10.0
names: nodejs
style: ordered
flags: >
  -i|--interactive:runs-code -e|--eval=javascript -p|--print -r|--require=use:runs-code --import=use:runs-code --loader=use:runs-code
  --env-file=use --env-file-if-exists=use --input-type= -C|--conditions= -c|--check --test --watch --enable-source-maps
  --no-warnings --no-deprecation --trace-warnings --trace-uncaught --expose-gc --max-old-space-size= --stack-size=
  --experimental-vm-modules --experimental-strip-types --experimental-test-coverage --test-only --test-name-pattern=
  --test-reporter= --test-concurrency= --unhandled-rejections= --run=:runs-project -v|--version -h|--help
operands: script text...
stdin: javascript
when:
  - {flag: -p, operands: javascript text..., effects: runs-code}
  - {flag: -e, operands: text..., effects: runs-code}
  - {flag: --test, operands: script..., stdin: text, effects: runs-project}
  - {flag: -c, min: 1, without: -e -p --test --run, operands: read, stdin: text, effects: read-only}
  - {flag: -v -h, max: 0, without: -e -p --test --run, stdin: text, effects: read-only}
