# Runs a project's SQL models.
commands:
  parse compile ls|list debug test: runs-project
  run build seed: {effects: changes, flags: -f|--full-refresh:destroys-remote}
