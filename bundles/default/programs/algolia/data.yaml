# Algolia.
style: deep
commands:
  list browse search get: {effects: read-only, style: -deep}
  apikeys profile:
    commands: {list get: prints-secrets, delete remove: destroys-remote}
  import set create update copy: changes
  delete clear move: destroys-remote
