# The GitHub CLI.
flags: -h|--help:dry-run --version:read-only -R|--repo=
when:
  - {flag: --repo, other: '((https://)?github\.com/)?[^/]+/[^/]+', effects: downloads}
x-query: &query
  effects: read-only
  style: lenient
  flags: -w|--web:changes -q|--jq=jq -t|--template= --json= -L|--limit= -S|--search= -s|--state= -l|--label=
x-change: &change
  effects: changes
  flags: >
    -t|--title= -b|--body= -F|--body-file=upload -B|--base= -H|--head= --draft --fill --label= --assignee= --reviewer=
    --milestone= --add-label= --remove-label=
x-verbs: &verbs
  list|ls: *query
  view status: *query
  create|new: *change
  edit: *change
  comment close reopen lock unlock: *change
  delete: destroys-remote
commands:
  version help status completion licenses: *query
  search:
    commands: {code commits issues prs repos: *query}
  pr:
    commands:
      <<: *verbs
      diff checks: *query
      checkout|co merge ready review update-branch revert: *change
  issue:
    commands:
      <<: *verbs
      pin unpin transfer develop: *change
  repo:
    commands:
      <<: *verbs
      archive: destroys-remote
      edit: {effects: changes, flags: --visibility=:publishes}
      create|new: {effects: changes, flags: --public:publishes}
      clone fork rename unarchive: changes
      sync: {effects: changes, flags: --force:destroys-remote}
      set-default: {flags: -v|--view:read-only -u|--unset:changes, when: [{min: 1, effects: changes}]}
      deploy-key autolink gitignore license: {commands: *verbs}
  release:
    commands:
      <<: *verbs
      create|new: &release
        effects: publishes
        flags: -t|--title= -n|--notes= -F|--notes-file=upload
        operands: text upload...
      upload: *release
      delete-asset: destroys-remote
      verify verify-asset: *query
      download: changes
  gist:
    commands:
      <<: *verbs
      create|new: {effects: publishes, operands: upload..., flags: -d|--desc= -f|--filename= -p|--public}
  run:
    commands:
      <<: *verbs
      list|ls: {effects: read-only, style: lenient, flags: -w|--workflow= -q|--jq=jq}
      watch: *query
      cancel rerun download: changes
  workflow:
    commands:
      <<: *verbs
      run enable: changes
      disable: disrupts-system
  secret variable:
    commands:
      <<: *verbs
      get: *query
      set: {effects: changes, flags: -b|--body= -f|--env-file=use}
      remove: destroys-remote
  label cache gpg-key ssh-key org agent-task: {commands: *verbs}
  ruleset|rs:
    commands: {list|ls view check: *query}
  project:
    commands:
      <<: *verbs
      field-list item-list: *query
      field-delete item-delete: destroys-remote
  codespace|cs:
    commands:
      <<: *verbs
      logs: *query
      ports: {effects: read-only, flags: -c|--codespace= --json=, commands: {forward visibility: changes}}
  attestation|at:
    commands: {verify trusted-root: downloads}
  extension|extensions|ext:
    commands: {list|ls search: *query, install upgrade remove create: changes, exec: runs-code}
  alias:
    commands: {list|ls: read-only, set delete import: changes}
  config:
    commands:
      list|ls: {effects: read-only, flags: -h|--host=}
      get: {effects: read-only, flags: -h|--host=, when: [{operand: .*token.*, effects: prints-secrets}]}
      set clear-cache: {effects: changes, flags: -h|--host=}
  auth:
    flags: -h|--hostname= -u|--user=
    commands:
      status: {effects: read-only, flags: -a|--active -t|--show-token:prints-secrets --json= --jq=jq}
      token git-credential: prints-secrets
      login logout refresh setup-git switch: changes
  browse: {effects: changes, flags: '-n|--no-browser:read-only,-changes -b|--branch= -s|--settings -c|--commit=?'}
  api:
    effects: read-only
    flags: >
      -X|--method= -f|--raw-field= -F|--field=@file --input=upload:changes -H|--header= -i|--include -q|--jq=jq
      -t|--template= --paginate --slurp --silent --cache= -p|--preview= --hostname=:downloads --verbose
    when:
      # Fields make the request a POST, but for GraphQL that is how a query is sent.
      - {flag: -f -F, without: -X, other-operand: graphql, effects: changes}
      - {flag: -X, other: '(?i)GET|HEAD', effects: changes}
      - {flag: -X, value: '(?i)DELETE', effects: destroys-remote}
      - {flag: -f -F, value: '(?is).*\bmutation\b.*', effects: changes}
      - {flag: -F, value: '[^=]*=@.*', effects: changes}
      - {flag: -f -F, value: '(?is).*\bmutation\b.*\bdelete[a-z0-9]*\s*\(.*', effects: destroys-remote}
      - {flag: -H, value: '(?i).*method-override.*', effects: changes}
      - {operand: '.*://.*', other-operand: 'https://api\.github\.com/.*', effects: downloads}
