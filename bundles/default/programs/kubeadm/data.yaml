# Sets up cluster nodes.
commands: {version: read-only, reset: disrupts-system, token: may-print-secrets}
