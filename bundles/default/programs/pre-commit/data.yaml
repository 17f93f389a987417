# Runs and installs Git hooks.
names: prek
commands:
  validate-config validate-manifest: {effects: read-only, operands: read...}
  sample-config help: read-only
  run: {effects: runs-project, style: lenient}
  install install-hooks uninstall autoupdate clean gc try-repo migrate-config: changes
