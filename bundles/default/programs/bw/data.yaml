# Bitwarden and LastPass.
names: bws lpass rbw
commands: {status: read-only, get list show export unlock secret: prints-secrets, delete rm: destroys-remote}
