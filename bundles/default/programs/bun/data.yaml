# A JavaScript runtime and package manager.
flags: >
  -v|--version:read-only --cwd=chdir --watch --hot --bun --env-file=use -e|--eval=javascript:runs-code
  -p|--print=javascript:runs-code
commands:
  outdated why info audit: read-only
  pm:
    commands: {ls bin hash whoami view: read-only, "*": changes}
  test build: {effects: runs-project, style: lenient}
  run:
    effects: runs-project
    style: ordered tasks
    operands: script text...
    when: [{first: '.*://.*', effects: runs-code}]
  x create: {effects: runs-code, style: ordered, operands: command}
  exec: {effects: runs-code, operands: shell}
  publish: publishes
  install|i add|a remove|rm update link unlink init upgrade patch: changes
