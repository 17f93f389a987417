# A JavaScript runtime.
flags: -V|--version:read-only -q|--quiet -c|--config=use
commands:
  info doc check: {effects: runs-project, flags: --json}
  lint fmt test bench task compile: {effects: runs-project, style: lenient}
  run serve:
    effects: runs-project
    style: ordered lenient
    operands: script text...
    when: [{first: '[a-z]+:.*|-', effects: runs-code}]
  eval: {effects: runs-code, operands: javascript text...}
  publish deploy: publishes
  add remove install uninstall upgrade cache clean init: changes
