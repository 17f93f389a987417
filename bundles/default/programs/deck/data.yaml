# Kong's declarative configuration. A sync deletes whatever the file lacks.
style: deep
flags: -s|--state=use --select-tag=
commands: {ping version diff validate: read-only, dump: may-print-secrets, sync reset: destroys-remote}
