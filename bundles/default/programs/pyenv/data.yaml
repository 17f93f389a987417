# Version managers that share these commands.
names: rbenv nodenv goenv jenv tfenv
commands:
  versions version version-name which whence root prefix shims commands list: {effects: read-only, flags: --bare}
  local global: {effects: read-only, when: [{min: 1, effects: changes}]}
  exec: {effects: runs-project, style: ordered, operands: command}
  install uninstall rehash: changes
