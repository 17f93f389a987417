# Flux.
flags: -n|--namespace= --context= -A|--all-namespaces
commands:
  get check logs events stats tree trace version: read-only
  delete uninstall: destroys-remote
  push: publishes
