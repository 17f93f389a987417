# Docker, and the engines that copy its command line.
names: podman nerdctl finch
flags: >
  --help:dry-run -v|--version:read-only -c|--context= -H|--host= --config=use:runs-code -l|--log-level= -D|--debug --tls
  --tlsverify --tlscacert=use --tlscert=use --tlskey=use
x-query: &query {effects: read-only, style: lenient}
# The full record of a container or service holds its environment, with all that --env-file put there.
x-inspect: &inspect
  effects: read-only
  flags: -f|--format= -s|--size --type= --pretty
  when:
    - {without: --format, effects: may-print-secrets}
    - flag: --format
      value: '(?s)[^{]*|.*(Env|\.(Config|\w*Spec|TaskTemplate)\b[^.]|[{\s(][.$][\s}|)]).*'
      effects: may-print-secrets
x-registry: &registry
  effects: read-only
  style: lenient
  when: [{operand: '[^/]*[.:][^/]*/.*', other-operand: '(docker|ghcr|quay|gcr)\.io/.*', effects: downloads}]
x-containers: &containers
  ps|ls|list logs stats port diff: *query
  inspect: *inspect
  top: {effects: read-only, when: [{min: 2, effects: may-print-secrets}]} # the rest go to ps
  exec:
    effects: changes
    style: ordered
    flags: >
      -i|--interactive -t|--tty -d|--detach --privileged -e|--env= --env-file=use -u|--user= -w|--workdir=
      --detach-keys=
    operands: text command
    remote: true
  run create:
    effects: runs-code
    style: ordered
    flags: >
      -i|--interactive -t|--tty -d|--detach --rm --init --privileged --read-only -P|--publish-all -q|--quiet
      -e|--env= --env-file=use -u|--user= -w|--workdir= -v|--volume=mount --mount= --tmpfs= -p|--publish= --name=
      --net|--network= --entrypoint= --platform= --pull= --restart= -m|--memory= --cpus= --gpus= -l|--label=
      -h|--hostname= --add-host= --cap-add= --cap-drop= --device= --security-opt= --shm-size= --ulimit= --pid=
      --ipc= --link= --volumes-from= --cidfile=write
    operands: text command
    remote: true
  cp: {effects: changes, style: host-paths, flags: -a -L -q, operands: source destination}
  export: &export {effects: may-print-secrets, flags: -o|--output=write}
  rm|remove:
    effects: changes
    flags: -f|--force:destroys-local -v|--volumes:destroys-local -l|--link -a|--all:destroys-local
  prune: destroys-local
  start stop restart kill pause unpause rename update wait attach commit: changes
x-images: &images
  history: *query
  build:
    effects: runs-code
    flags: -t|--tag= -f|--file=use --build-arg= --target= --platform= --no-cache --pull --load --push:publishes
  push: publishes
  save: *export
  pull tag load import: changes
x-objects: &objects
  ls|list ps logs services exists: *query
  inspect: {effects: read-only, style: lenient, flags: --showsecret:prints-secrets}
  rm|remove prune: destroys-local
  create connect disconnect update scale: changes
commands:
  <<: [*containers, *images]
  version info images events help: *query
  search: *registry
  rmi: &rmi {effects: changes, flags: -f|--force:destroys-local -a|--all:destroys-local}
  login logout: changes
  container: {commands: *containers}
  image:
    commands:
      <<: *images
      ls|list inspect tree exists: *query
      rm|remove|rmi: *rmi
      prune: destroys-local
  volume network pod plugin machine: {commands: *objects}
  service:
    commands:
      <<: *objects
      inspect: *inspect
  stack node config secret:
    commands:
      <<: *objects
      deploy|up: publishes
      down: destroys-remote
  swarm:
    commands: {join-token unlock-key: prints-secrets, leave: disrupts-system}
  system:
    commands: {df info events: *query, prune reset: destroys-local}
  context:
    commands: {ls|list inspect show: *query, use create update rm|remove export import: changes}
  manifest trust:
    commands: {inspect: *registry, push sign: publishes, rm: changes}
  buildx builder:
    commands:
      <<: *images
      ls du version: *query
      inspect: {effects: read-only, flags: --bootstrap:changes}
      imagetools:
        commands: {inspect: *registry, create: publishes}
      bake: {effects: runs-code, flags: --push:publishes}
      prune: destroys-local
      rm: changes
  compose:
    flags: >
      -f|--file=use -p|--project-name= --profile= --env-file=use --project-directory= --ansi= --progress=
      --parallel= --compatibility --dry-run:dry-run
    when: [{flag: --file, value: '.*(://|@).*', effects: downloads}]
    commands:
      ps ls images top port version events stats volumes: *query
      logs: {effects: read-only, style: lenient, flags: -f|--follow}
      config|convert:
        effects: may-print-secrets
        flags: -q|--quiet --services --volumes --profiles --images --format= -o|--output=write
        when: [{flag: -q --services --volumes --profiles --images, effects: read-only -may-print-secrets}]
      exec run:
        effects: runs-code
        style: ordered
        flags: -T -i -t -d|--detach --rm --no-deps --build -e|--env= -u|--user= -w|--workdir= --index= -v|--volume=mount
        operands: text command
        remote: true
      down: {effects: changes, flags: -v|--volumes:destroys-local --rmi=:destroys-local --remove-orphans -t|--timeout=}
      rm: {effects: changes, flags: -f|--force -s|--stop -v|--volumes:destroys-local}
      push publish: publishes
      up build pull create start stop restart:
        effects: changes
        flags: >
          -d|--detach --build --no-build --no-deps --force-recreate --remove-orphans --wait --pull=? --no-cache
          -t|--timeout= -q|--quiet -V|--renew-anon-volumes:destroys-local
      kill pause unpause cp watch scale: changes
when:
  - {flag: --host, other: '(unix|npipe)://.*|(tcp://)?(localhost|127\.0\.0\.1)(:\d+)?', effects: downloads}
