# Installs Python tools.
commands:
  list environment: {effects: read-only, style: lenient}
  run: runs-code
  install uninstall uninstall-all upgrade upgrade-all inject reinstall: changes
