# Railway.
commands:
  status list logs whoami: {effects: read-only, style: lenient}
  variables: prints-secrets
  up redeploy: publishes
  down delete: destroys-remote
