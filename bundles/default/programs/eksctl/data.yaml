# Amazon EKS clusters.
commands:
  get version info: {effects: read-only, style: lenient}
  delete drain: destroys-remote
