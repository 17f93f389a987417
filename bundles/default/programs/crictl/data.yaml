# The container runtime of a Kubernetes node.
commands:
  ps pods images logs inspecti inspectp info stats version: {effects: read-only, style: lenient}
  inspect: may-print-secrets
  rm rmi rmp: destroys-local
