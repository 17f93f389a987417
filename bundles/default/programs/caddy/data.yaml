# Caddy.
commands: {version list-modules: read-only, stop: disrupts-system}
