names: runuser
style: abbreviate
effects: elevates
flags: >
  - -l|--login -m|-p|--preserve-environment -f|--fast -P|--pty -c|--command=shell --session-command=shell -s|--shell=
  -g|--group= -G|--supp-group= -u|--user= -w|--whitelist-environment=
stdin: shell
when:
  - {flag: -u, operands: command}
