# The desktop's keyring.
commands: {lookup search: prints-secrets, clear: destroys-local}
