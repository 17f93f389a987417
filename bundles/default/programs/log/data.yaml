# The macOS log.
commands: {show stream stats: {effects: read-only, style: lenient}, erase: destroys-local}
