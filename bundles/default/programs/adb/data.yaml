# The Android debug bridge.
flags: -s= -d -e
commands:
  devices version get-state: {effects: read-only, flags: -l}
  shell: {effects: changes, style: ordered, operands: shell-words, remote: true}
  push: {effects: changes, operands: upload... text}
  install uninstall pull: changes
