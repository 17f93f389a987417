# Sentry.
style: deep
flags: -o|--org= -p|--project=
commands: {list info: read-only, new upload finalize: publishes, delete: destroys-remote}
