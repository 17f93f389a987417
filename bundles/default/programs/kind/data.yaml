# Kubernetes in Docker.
commands:
  version: read-only
  get: {effects: read-only, flags: -n|--name=, when: [{first: kubeconfig, effects: prints-secrets}]}
  delete: destroys-local
