# A JavaScript linter and formatter with no plugins of code.
flags: --write:edits --fix:edits --unsafe --reporter= --max-diagnostics= --diagnostic-level= --changed --staged
commands:
  check lint format ci:
    effects: read-only
    operands: read...
    when: [{flag: --write --fix, operands: edit...}]
  version explain: read-only
