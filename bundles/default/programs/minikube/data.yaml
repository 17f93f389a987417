# A local Kubernetes.
flags: -p|--profile= -o|--output=
commands:
  status version ip: read-only
  logs: {effects: read-only, flags: -f|--follow -n|--length= --file=write}
  profile addons:
    commands: {list: read-only}
  delete: destroys-local
