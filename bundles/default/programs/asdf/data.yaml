# Version managers for many tools.
checked: Fig 2.692.3
names: mise
flags: -C|--cd=chdir
commands:
  list|ls current which where version: read-only
  run: runs-project
  # A tool that is named here is installed first.
  exec|x:
    effects: runs-project
    flags: -c|--command=shell
    operands: text... -- command
    when: [{name: asdf, operands: command}, {operand: '.*[@:].*', effects: downloads}]
  tasks|task:
    commands: {ls|list info deps: runs-project}
  env: may-print-secrets
  install uninstall use set plugin prune: changes
