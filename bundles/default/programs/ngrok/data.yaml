# Tunnels that open a local port to the internet.
commands: {version: read-only, http tcp tls start: publishes}
