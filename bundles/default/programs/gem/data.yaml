# RubyGems.
commands:
  list search info contents dependency which outdated specification help:
    effects: read-only
    flags: -a|--all -l|--local -r|--remote -d|--details -e|--exact -i|--installed -v|--version=
  environment|env: may-print-secrets
  push: publishes
  yank: destroys-remote
  install uninstall update cleanup build: changes
