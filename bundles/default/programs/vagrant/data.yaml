# Development machines. The Vagrantfile is Ruby.
commands:
  version global-status: read-only
  status validate port ssh-config: runs-project
  box plugin:
    commands: {list: read-only, add install update remove uninstall: changes}
  destroy: destroys-local
