# Local language models.
commands: {list|ls ps show: read-only, push: publishes, rm: destroys-local}
