# The container runtime of a Kubernetes node.
commands:
  ps pods images logs inspect inspecti inspectp info stats version: {effects: read-only, style: lenient}
  rm rmi rmp: destroys-local
