# 1Password.
flags: --account= --vault= --format= -h|--help:dry-run
commands:
  whoami: read-only
  read inject signin: prints-secrets
  run: {effects: runs-code, style: ordered, flags: --env-file=use --no-masking:prints-secrets, operands: command}
  item document:
    commands:
      list|ls: {effects: read-only, style: lenient}
      get share: prints-secrets
      delete|rm|remove: destroys-remote
  vault user group account:
    commands: {list|ls get: read-only, delete|rm|remove suspend: destroys-remote}
