# The Google Cloud CLI: any number of groups, then a verb.
style: deep
# A product, then groups, which are plural but for a few. So an unknown verb does not pass for a group.
groups: >-
  ((alpha|beta) )?[\w-]+( ([\w-]+s|config|core|web|tcp|ssl|docker|managed|unmanaged|project-info|os-login|fleet|hub|iam|workload))*
flags: >
  -h|--help:dry-run -v|--version:read-only --project= --account= --configuration= --format= --verbosity= -q|--quiet
  --billing-project= --impersonate-service-account= --region= --zone= --location= --access-token-file=use
  --flags-file=use:runs-code --log-http:may-print-secrets --user-output-enabled
x-query: &query
  effects: read-only
  style: lenient -deep
  flags: --output-file=write --destination=write
  # A word that is a verb in one place names a group in another.
  when:
    - first: '(create|update|set|add|start|stop|enable|disable|upgrade|install|import|activate)(-.*)?'
      effects: changes
    - {first: '(delete|remove|purge|destroy)(-.*)?', effects: destroys-remote}
x-verbs: &verbs
  list describe list-* describe-* get get-* read tail search search-* lookup test-iam-permissions: *query
  print-*-token print-refresh-token access config-helper decrypt get-key-string get-auth-string: prints-secrets
  reset-windows-password sign-jwt: prints-secrets
  get-credentials: changes
  delete delete-* batch-delete bulk-delete destroy purge remove undeploy rm: destroys-remote
  create create-* update update-* set set-* unset add add-* remove-* start stop reset resize restart: changes
  enable disable import export login revoke activate activate-* init install configure-* submit: changes
  ssh connect call execute cancel patch publish pull ack write apply restore clone move attach-* detach-*: changes
  recreate-* abandon-* suspend-* resume-* start-* stop-* enable-* disable-* import-* export-* process: changes
  encrypt sign send register unregister abandon drain failover migrate approve reject restart-* run-* seek: changes
  rename suspend resume pause promote rollback replace upgrade reinstall copy undelete simulate-*: changes
  scp: {effects: changes, style: host-paths -deep, operands: source... destination}
  # Deploy is a verb, but also the group of Cloud Deploy.
  deploy:
    effects: publishes
    operands: text...
    commands:
      releases rollouts targets delivery-pipelines:
        commands: {list describe: *query, delete: destroys-remote}
commands:
  <<: *verbs
  version info topic cheat-sheet: *query
  help: {effects: read-only, style: -deep}
  auth:
    commands: {list: *query, describe print-*: prints-secrets, login revoke activate-* configure-*: changes}
  components:
    commands: {list: *query, "*": changes}
  storage:
    style: host-paths
    commands:
      <<: *verbs
      ls du hash: *query
      cat: {effects: read-only, style: -deep, operands: read...}
      cp: {effects: changes, style: -deep, flags: -r|-R|--recursive, operands: source... destination}
      mv: {effects: changes, style: -deep, operands: move... destination}
      rsync:
        effects: changes
        flags: -r|--recursive --dry-run:dry-run --delete-unmatched-destination-objects:destroys-remote
