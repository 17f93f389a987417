# CircleCI.
commands:
  version diagnostic: read-only
  config:
    commands: {validate process: {effects: read-only, operands: read}}
  context orb pipeline:
    commands: {list show info: read-only, publish: publishes, delete remove-secret: destroys-remote}
