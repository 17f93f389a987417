# Installs Python tools.
commands:
  list environment: {effects: read-only, style: lenient}
  run: {effects: runs-code, style: ordered, flags: --spec= --python= --no-cache, operands: command}
  install uninstall uninstall-all upgrade upgrade-all inject reinstall: changes
