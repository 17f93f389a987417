# HashiCorp Consul.
style: single-dash
commands:
  members info version: read-only
  catalog:
    commands: {services nodes datacenters: read-only}
  kv:
    commands: {get export: may-print-secrets, delete: destroys-remote}
  leave force-leave: disrupts-system
