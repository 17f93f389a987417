# Publishes editor extensions.
names: ovsx
commands: {ls show: read-only, publish: publishes, unpublish: destroys-remote}
