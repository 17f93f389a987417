# Sets of Helm releases, and other tools that deploy a project.
names: skaffold tilt kamal
commands: {version: read-only, apply sync deploy run: publishes, destroy delete down remove: destroys-remote}
