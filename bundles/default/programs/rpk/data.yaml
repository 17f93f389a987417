# Redpanda.
style: deep
commands:
  list|ls describe info health: {effects: read-only, style: -deep}
  create produce consume: changes
  delete trim-prefix seek decommission: destroys-remote
