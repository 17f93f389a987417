# NATS.
style: deep
flags: -s|--server= --context= -j|--json
commands:
  list|ls info report view get history: {effects: read-only, style: -deep}
  context|ctx: may-print-secrets
  add create edit update put pub|publish sub|subscribe req|request: changes
  rm|delete|del rmm purge: destroys-remote
