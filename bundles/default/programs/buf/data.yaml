# Protocol buffers.
commands: {lint ls-files breaking generate build format: runs-project, push: publishes}
