# Encrypted variables.
commands: {view decrypt: prints-secrets, create edit encrypt encrypt_string rekey: changes}
