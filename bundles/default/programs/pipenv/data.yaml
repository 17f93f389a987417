# A Python project manager.
flags: --venv:read-only --where:read-only --py:read-only --rm:changes
commands:
  graph requirements verify: read-only
  run: {effects: runs-project, style: ordered, operands: command}
  install uninstall lock sync update clean: changes
