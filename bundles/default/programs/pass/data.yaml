# The standard password store. A word that is not a command names an entry to show.
names: gopass
commands:
  find|search version help: read-only
  rm|remove|delete: destroys-local
  insert|add edit init mv cp git: changes
  ls|list: {effects: read-only, when: [{min: 1, effects: may-print-secrets}]}
  "*": prints-secrets
