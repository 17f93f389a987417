# Python project managers that share these commands.
names: hatch rye pixi
commands:
  list info: read-only
  run: {effects: runs-project, style: ordered, operands: command}
  test build fmt lint: runs-project
  publish upload: publishes
  add remove install update lock sync init env cache: changes
