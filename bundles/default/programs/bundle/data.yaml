# Bundler. A Gemfile is Ruby.
names: bundler
commands:
  version: read-only
  list show info outdated check platform: {effects: runs-project, style: lenient}
  exec: {effects: runs-project, style: ordered, operands: command}
  config: may-print-secrets
  install update add remove lock clean: changes
