# Splunk.
commands: {status version: read-only, clean remove: destroys-remote, stop: disrupts-system}
