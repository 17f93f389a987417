# Supervisor.
commands: {status pid avail version tail: read-only, shutdown: disrupts-system, remove clear: changes}
