# Version managers for many tools.
names: mise
commands:
  list|ls current which where version: read-only
  run: runs-project
  env: may-print-secrets
  install uninstall use set plugin prune: changes
