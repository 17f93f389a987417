# Conda and its look-alikes.
names: mamba micromamba
flags: -V|--version:read-only -n|--name= -p|--prefix= --json
commands:
  list search: {effects: read-only, style: lenient abbreviate, flags: -c|--channel=:downloads}
  info: {effects: read-only, flags: -e|--envs --base}
  env:
    commands:
      list: read-only
      export: {effects: read-only, flags: -f|--file=write --no-builds --from-history}
      remove create update: changes
  run: {effects: runs-project, style: ordered, flags: --no-capture-output --live-stream, operands: command}
  install create update remove uninstall clean activate deactivate config init: changes
