# Subversion.
commands:
  status|st log diff|di info list|ls blame:
    effects: read-only
    flags: -l|--limit= -r|--revision= -v -q
    operands: read...
    when: [{operand: '.*://.*', effects: downloads}]
  revert: discards-work
  delete|del|rm|remove: {effects: changes, when: [{operand: '.*://.*|\^/.*', effects: destroys-remote}]}
