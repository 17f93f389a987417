# Feature-flag services, whose commands are `RESOURCE VERB`.
names: flipt unleash
style: deep
flags: --project= --environment= --namespace= -o|--output=
commands:
  list get validate: {effects: may-print-secrets, style: -deep}
  create update toggle-* enable disable: changes
  delete archive kill: destroys-remote
  import: {effects: changes, flags: --drop:destroys-remote}
