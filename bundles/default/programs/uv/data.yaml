# A Python package and project manager.
flags: >
  -h|--help:dry-run -V|--version:read-only -q|--quiet -v|--verbose --directory=chdir --project= --offline -n|--no-cache
  --color= --no-progress -p|--python= --cache-dir=write
when:
  - {flag: --python, value: .*/.*, effects: runs-project}
x-query: &query
  effects: read-only
  style: lenient
  flags: &resolver >
    -i|--index-url|--index|--default-index|--extra-index-url=:downloads -f|--find-links=:downloads
    --config-file=use:changes --python-downloads-json-url=:downloads --script=use:changes -U|--upgrade:changes
    -P|--upgrade-package=:changes
x-tool: &tool {effects: runs-code, style: ordered, flags: --from= --with=, operands: command}
commands:
  help tree: *query
  version: {effects: read-only, flags: --short --output-format= --bump=:changes, when: [{min: 1, effects: changes}]}
  export: {effects: read-only, style: lenient, flags: [*resolver, -o|--output-file=write]}
  lock: {effects: changes, flags: --check:dry-run --dry-run:dry-run}
  pip:
    commands: {list show freeze check tree: *query, install uninstall sync compile: changes}
  python:
    commands: {list find dir: *query, install uninstall pin upgrade: changes}
  tool:
    commands: {list dir: *query, run: *tool, install uninstall upgrade update-shell: changes}
  cache:
    commands: {dir size: *query, clean prune: changes}
  self:
    commands: {version: *query, update: changes}
  auth:
    commands: {token: prints-secrets}
  run:
    effects: runs-project
    style: ordered
    flags: >
      --frozen --locked --no-sync --no-project --isolated --active --all-extras --all-groups --all-packages --dev
      --no-dev --extra= --group= --package= --env-file=use --with=:runs-code --with-requirements=:runs-code
      -m|--module -s|--script
    operands: command
    when:
      - {first: '.*\.py', operands: script text...}
      - {first: '.*://.*', effects: runs-code}
  build: runs-project
  publish: publishes
  add remove sync init venv:
    effects: changes
    flags: --dev --no-dev --group= --extra= --all-extras --all-groups --frozen --locked -U|--upgrade --editable
