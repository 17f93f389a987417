# Infisical.
commands:
  export secrets: prints-secrets
  run: {effects: runs-code, style: ordered, flags: --env= --path=, operands: command}
