# Releases Go programs.
commands:
  check: read-only
  build: runs-project
  release: {effects: publishes, flags: '--snapshot:runs-project,-publishes --clean'}
