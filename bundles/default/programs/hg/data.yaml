# Mercurial.
commands:
  status|st log diff summary|sum heads branches tags annotate|blame root id|identify paths:
    effects: read-only
    flags: -l|--limit= -r|--rev= -v -q --stat -p -G
    operands: read...
  revert: discards-work
  purge|clean strip: discards-work
  update|up: {effects: changes, flags: -C|--clean:discards-work}
  add remove|rm forget commit|ci pull push: changes
