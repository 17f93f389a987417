flags: --home= -h|--help
effects: read-only
commands:
  check input limits status version log replay suggest help completion:
    effects: read-only
    flags: --cwd= --permission-mode= --preset= --policy=list
  import: {effects: read-only, flags: --agent=, operands: read}
  env-names:
    effects: read-only
    operands: use
    when: [{other-operand: '(.*/)?(\.env[^/]*|[^/]*\.env|\.dev\.vars)', operands: read}]
  undo:
    effects: read-only
    flags: --cwd= --json -n|--last= --force:-read-only,restores-files --show:-read-only,restores-files --turn:-read-only,restores-files -y|--yes:-read-only,restores-files
    when: [{min: 1, effects: -read-only restores-files}]
  init: {effects: changes, flags: --user:loosens-guard, operands: create}
  fixtures: {effects: changes, flags: --check:dry-run, operands: create, when: [{flag: --check, operands: list}]}
  bundle:
    commands:
      build: {effects: changes, flags: -o|--output=write -r|--revision= --signing-alg= --signing-key=use}
      export: {effects: changes, operands: text create}
      verify: {effects: read-only, flags: --signing-alg= --verification-key=use, operands: use}
  # hook would write a record in an agent's name.
  hook: changes
  trust allow-once pause install uninstall run serve stop box: loosens-guard
plain-flags:
  check, limits, status, replay: --json --layer=
  log, replay, suggest: --agent= --rule= --session= --since= --until= --verdict=
  log: -f --follow --json -n= --last= --reasons --summary
  suggest: -n= --top=
  hook: --agent= --event= --no-service --permission-mode= --preset=
