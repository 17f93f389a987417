# A process manager.
commands:
  list|ls|status describe|show: read-only
  logs: {effects: read-only, flags: --lines= --nostream --err --out}
  jlist prettylist env: may-print-secrets
  start restart reload stop delete|del flush: changes
  kill: disrupts-system
