# GitLab's runner.
commands: {status: read-only, list: prints-secrets, unregister: destroys-remote, stop uninstall: disrupts-system}
