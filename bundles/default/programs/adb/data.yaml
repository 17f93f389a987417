# The Android debug bridge.
flags: -s= -d -e
commands:
  devices version get-state: {effects: read-only, flags: -l}
  shell exec-out: {effects: changes, flags: -e= -n -T -t -x, style: ordered, operands: shell-words, remote: true}
  push: {effects: changes, operands: upload... text}
  uninstall: {effects: destroys-local, flags: "-k:-destroys-local,changes"}
  install pull: changes
