# Container runtimes in a virtual machine.
names: limactl
commands: {status list|ls version: read-only, delete prune: destroys-local}
