# The AWS CDK. Most commands run the project's app to learn its stacks.
names: cdktf
flags: -h|--help:dry-run --version:read-only --profile= -a|--app=shell -c|--context= -v|--verbose --json
commands:
  doctor notices version: {effects: read-only, flags: -u|--unacknowledged}
  context: {effects: read-only, flags: -j --clear:changes -e|--reset=:changes}
  list|ls synth|synthesize diff metadata: {effects: runs-project, style: lenient, flags: -o|--output=write}
  deploy watch: publishes
  destroy gc: destroys-remote
  bootstrap init import migrate rollback acknowledge|ack docs|doc: changes
