# The Kong gateway.
commands:
  version health check: read-only
  stop quit: disrupts-system
  migrations:
    commands: {list: read-only, reset: destroys-remote}
