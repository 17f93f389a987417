# CocoaPods.
commands:
  search list env: read-only
  trunk:
    commands: {push: publishes, delete deprecate: destroys-remote}
