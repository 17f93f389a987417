# Runs a command with the variables of a file.
names: dotenvx
effects: runs-project
flags: -e|-f|--file|--env-file=use -c= -o|--override -p=:prints-secrets
operands: command
commands:
  run: {effects: runs-project, style: ordered, operands: command}
  get list decrypt keypair: prints-secrets
  set unset encrypt: changes
