# Tailscale.
commands:
  status ip version netcheck whois: {effects: read-only, flags: --json -4 -6}
  down logout: disrupts-system
  funnel: publishes
