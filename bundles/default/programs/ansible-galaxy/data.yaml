# Installs roles and collections.
x-verbs: &verbs
  list search info verify: {effects: read-only, style: lenient, flags: -s|--server=:downloads}
  install init build download remove: changes
  publish import: publishes
  delete: destroys-remote
commands:
  <<: *verbs
  role collection: {commands: *verbs}
