# Hosted databases, whose commands are `RESOURCE VERB`.
names: pscale neonctl
style: deep
commands:
  list show: {effects: read-only, style: -deep}
  connection-string token tokens password: may-print-secrets
  shell: {effects: changes, style: -deep, operands: text sql..., stdin: sql}
  create: changes
  destroy delete reset: destroys-remote
