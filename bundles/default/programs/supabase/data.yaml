# Supabase.
style: deep
flags: --project-ref= --workdir=chdir --linked --local
commands:
  list: {effects: read-only, style: -deep}
  status: may-print-secrets
  api-keys: prints-secrets
  deploy push: publishes
  reset delete rm unset: destroys-remote
  stop: {effects: changes, flags: --no-backup:destroys-local}
  new create set init start link: changes
