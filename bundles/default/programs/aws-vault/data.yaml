# Keeps AWS credentials.
commands:
  list|ls: read-only
  export: prints-secrets
  exec: {effects: runs-code, flags: -j|--json:prints-secrets -n|--no-session -d|--duration=, operands: text command}
