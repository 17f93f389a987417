# Compose as a program of its own. Keep it in step with `compose` in the docker grammar.
names: podman-compose
flags: >
  -h|--help:dry-run --version:read-only -f|--file=use -p|--project-name= --profile= --env-file=use --project-directory=
when: [{flag: --file, value: '.*(://|@).*', effects: downloads}]
commands:
  ps ls images top port version events stats: {effects: read-only, style: lenient}
  logs: {effects: read-only, style: lenient, flags: -f|--follow}
  config|convert: {effects: may-print-secrets, flags: '-q|--quiet|--services:read-only,-may-print-secrets'}
  exec run:
    effects: runs-code
    style: ordered
    flags: -T -d --rm --no-deps -e= -u|--user= -w|--workdir=
    operands: text command
    remote: true
  down rm: {effects: changes, flags: -v|--volumes:destroys-local --rmi=:destroys-local -f|--force -s}
  push: publishes
  up build pull create start stop restart:
    effects: changes
    flags: >
      -d|--detach --build --no-build --no-deps --force-recreate --remove-orphans --wait --pull=? --no-cache
      -t|--timeout= -q|--quiet -V|--renew-anon-volumes:destroys-local
  kill pause unpause: changes
