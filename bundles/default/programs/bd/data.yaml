# Beads, an issue tracker that agents keep in a repository.
flags: --json --sandbox --allow-stale --no-daemon
commands:
  info show ready stale list: read-only
  dep:
    commands: {tree: read-only, add remove: changes}
  label:
    commands: {list list-all: read-only, add remove: changes}
  create update close reopen: changes
  admin:
    commands: {cleanup: {effects: destroys-local, flags: --dry-run:dry-run}}
plain-flags:
  list: --status= --priority= --assignee= --type= --id= --label= --label-any= --title= --no-assignee --no-labels
  stale: --days= --status= --limit=
