# macOS protections.
names: fdesetup
commands: {status: read-only, disable clear remove: disrupts-system}
