# Loads a folder's environment.
commands:
  status version: read-only
  exec: {effects: runs-project, operands: text command}
  export dump: prints-environment
  allow deny reload prune: changes
