# S3 clients.
names: s5cmd
flags: --dry-run:dry-run -r|--recursive -H
commands:
  ls la du info: read-only
  del rm rb: destroys-remote
  sync: {effects: changes, flags: --delete|--delete-removed:destroys-remote}
