# Works on images in registries.
commands:
  ls digest manifest config catalog: downloads
  version: read-only
  push copy|cp tag mutate append: publishes
  delete: destroys-remote
  auth: may-print-secrets
