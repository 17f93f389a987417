# Netlify.
names: ntl
commands:
  status sites:list functions:list: {effects: read-only, flags: --json}
  env:get env:list: prints-secrets
  dev build: runs-project
  deploy: publishes
  env:unset: destroys-remote
