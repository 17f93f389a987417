# Infrastructure as code.
flags: -C|--cwd=chdir -s|--stack= -j|--json --show-secrets:prints-secrets -h|--help:dry-run
commands:
  version whoami about logs: read-only
  preview: runs-project
  up|update: publishes
  destroy|down: destroys-remote
  stack:
    effects: read-only
    commands: {ls output history: read-only, export: may-print-secrets, rm: destroys-remote}
  config:
    effects: read-only
    commands: {get: may-print-secrets, set rm: changes}
  plugin:
    commands: {ls: read-only, install rm: changes}
