# Prisma.
flags: --schema=use
commands:
  version: read-only
  validate format generate: runs-project
  migrate:
    commands: {status diff: runs-project, dev deploy resolve: changes, reset: destroys-remote}
  db:
    commands:
      push: {effects: changes, flags: --force-reset:destroys-remote --accept-data-loss:destroys-remote}
      execute: {effects: changes, flags: --stdin, stdin: sql}
