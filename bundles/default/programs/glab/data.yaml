# The GitLab CLI.
flags: --help:dry-run -v|--version:read-only -R|--repo=
x-query: &query {effects: read-only, style: lenient, flags: -w|--web:changes --with-variables:prints-secrets}
x-verbs: &verbs
  list|ls view|show status get diff trace search contributors issues approvers lint events: *query
  create|new: changes
  update note close reopen merge approve revoke checkout rebase run retry clone fork: changes
  delete|del|remove archive: destroys-remote
commands:
  version help check-update: *query
  mr issue incident ci|pipeline|pipe repo|project label milestone snippet schedule user job: {commands: *verbs}
  ssh-key deploy-key gpg-key iteration runner securefile token: {commands: *verbs}
  release:
    commands:
      <<: *verbs
      create|new: publishes
      upload: publishes
  variable|var:
    commands:
      get export: prints-secrets
      list|ls: may-print-secrets
      set update: changes
      delete|remove: destroys-remote
  auth:
    commands:
      status: {effects: read-only, flags: -h|--hostname= -t|--show-token:prints-secrets}
  config:
    commands:
      get: {effects: read-only, when: [{operand: .*token.*, effects: prints-secrets}]}
  api:
    effects: read-only
    flags: >
      -X|--method= -f|--raw-field=:changes -F|--field=@file:changes --input=upload:changes -H|--header=:changes
      -i|--include --paginate --silent
    when:
      - {flag: -X, other: '(?i)GET|HEAD', effects: changes}
      - {flag: -X, value: '(?i)DELETE', effects: destroys-remote}
      - {operand: '.*://.*', effects: downloads}
      - {operand: '.*/(variables|triggers)\b.*', effects: may-print-secrets}
