# Kubernetes backups.
style: deep
flags: -n|--namespace=
commands:
  get describe logs version: {effects: read-only, style: -deep, flags: --details -o|--output=}
  create set install: changes
  delete uninstall: destroys-remote
