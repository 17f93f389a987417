# Arch's package manager.
flags: >
  -Q|--query:read-only -S|--sync -R|--remove:changes -U|--upgrade:changes -s|--search -i|--info -l|--list -o|--owns -e
  -q -d -t -m
when:
  - {all: -S, without: -s -i, effects: changes}
  - {all: -S, flag: -s -i, effects: read-only}
