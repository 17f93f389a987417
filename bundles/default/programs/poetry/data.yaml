# A Python project manager.
flags: >
  -h|--help:dry-run -V|--version:read-only -C|--directory=chdir -q|--quiet -v|--verbose -n|--no-interaction --no-ansi
commands:
  show check search about list help: {effects: read-only, style: lenient}
  version: {effects: read-only, flags: -s|--short, when: [{min: 1, effects: changes}]}
  env:
    commands: {info list: {effects: read-only, style: lenient}, use remove: changes}
  config: may-print-secrets
  run: {effects: runs-project, style: ordered, operands: command}
  build: runs-project
  publish: publishes
  add remove install update lock sync init new export cache self source: changes
