# A firewall front end.
flags: --force
commands: {status show version: read-only, enable disable reset delete default: disrupts-system}
