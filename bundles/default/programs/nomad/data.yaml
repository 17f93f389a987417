# HashiCorp Nomad.
style: deep single-dash
commands:
  status list logs members version history: {effects: read-only, style: -deep, flags: -json -verbose -f -stderr}
  run: publishes
  stop purge delete drain: destroys-remote
  exec put dispatch restart scale: changes
