# Rust toolchains.
commands:
  show which check: read-only
  toolchain target component override:
    commands: {list: {effects: read-only, flags: --installed -v}, "*": changes}
  run: {effects: runs-project, style: ordered, operands: text command}
  update install uninstall default self: changes
