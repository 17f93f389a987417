# The Azure Developer CLI.
commands:
  version show: read-only
  env:
    commands: {list: read-only, get-values get-value: prints-secrets}
  auth:
    commands: {token: prints-secrets}
  up deploy provision: publishes
  down: destroys-remote
