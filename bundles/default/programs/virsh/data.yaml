# Virtual machines.
names: multipass lxc incus
commands:
  list info dominfo version: {effects: read-only, flags: --all}
  destroy undefine delete purge vol-delete: destroys-local
