# A Python linter and formatter.
flags: >
  -h|--help:dry-run -V|--version:read-only -q|--quiet -v|--verbose -s|--silent --config= --isolated --cache-dir=write
commands:
  rule linter config version help analyze: {effects: read-only, style: lenient}
  check:
    effects: read-only
    style: lenient
    flags: >
      --fix --fix-only --add-noqa=? --diff -o|--output-file=write --select= --ignore= --extend-select= --exclude=
      --output-format= --target-version= --line-length=
    operands: read...
    when:
      - {flag: --fix --fix-only, without: --diff, effects: edits, operands: edit...}
      - {flag: --add-noqa, effects: edits, operands: edit...}
      - {flag: --config, value: .*fix.*=.*, effects: edits}
      - {flag: --config, value: '.*cache-dir.*|[/~].*', effects: changes}
  format:
    effects: edits
    flags: --check --diff --preview --line-length= --exclude= --target-version=
    operands: edit...
    when: [{flag: --check --diff, effects: read-only -edits, operands: read...}]
  clean: edits
