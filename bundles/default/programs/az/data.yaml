# The Azure CLI: any number of groups, then a verb.
style: deep abbreviate
flags: >
  -h|--help:dry-run --version:read-only --subscription= -o|--output= --query=@file --verbose --debug:may-print-secrets
  --only-show-errors
x-query: &query
  effects: read-only
  style: lenient -deep
  operands: '@file...'
  flags: >
    --show-secrets:prints-secrets --show-values:prints-secrets --include-keys:prints-secrets
    --file=write --log-file=write --destination=write
  # A word that is a verb in one place names a group in another.
  when:
    - first: '(create|update|set|add|start|stop|enable|disable|upgrade|install|import|activate)(-.*)?'
      effects: changes
    - {first: '(delete|remove|purge|destroy)(-.*)?', effects: destroys-remote}
x-verbs: &verbs
  list show list-* show-* get get-* exists check-name* check-health logs url tail query status what-if: *query
  validate: *query
  get-access-token list-keys list-*-keys list-secrets list-publishing-* show-connection-string: prints-secrets
  list-connection-strings list-credential* list-callback-url generate-sas: prints-secrets
  get-*-token get-*-key get-*-keys: prints-secrets
  list-*-key list-*-secret* show-*-key* get-keys get-secret* list-sas create-for-rbac: prints-secrets
  get-credentials get-admin-kubeconfig: changes
  delete delete-* purge purge-* untag remove remove-* destroy flush revoke-*: destroys-remote
  create create-* update update-* set set-* add start stop restart deallocate invoke run ssh exec: changes
  login logout install install-* upgrade init import export copy move scale enable disable: changes
  download download-* upload-batch attach detach reset browse clear wait connect cancel restore build use: changes
  unset push: changes
  upload: {effects: changes, flags: -f|--file=upload}
  configure: {flags: -l|--list|--list-defaults:read-only -d|--defaults=:changes}
  deploy up publish config-zip: publishes
commands:
  <<: *verbs
  version find: *query
  keys credential admin-key query-key api-key connection-string secrets shared-key:
    commands: {list show renew regenerate reset: prints-secrets, delete: destroys-remote}
  secret:
    commands:
      list list-versions list-deleted show-deleted:
        effects: read-only
        style: lenient -deep
        flags: --show-values:prints-secrets
      show download backup: prints-secrets
      set set-attributes recover restore: changes
      delete purge remove: destroys-remote
  appsettings:
    commands: {list: may-print-secrets, set: changes, delete: destroys-remote}
  extension:
    commands: {list* show: *query, add remove update: changes}
  bicep:
    commands: {version list-versions: *query, "*": changes}
  rest:
    effects: downloads
    flags: -m|--method=method -u|--uri|--url=url -b|--body=body --headers= --output-file=write
