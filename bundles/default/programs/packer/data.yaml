# Builds machine images.
style: single-dash
flags: -machine-readable -h|-help:dry-run -v|-version:read-only
commands:
  version: read-only
  inspect: {effects: read-only, flags: -var= -var-file=use, operands: read}
  validate: {effects: runs-project, style: lenient, flags: '-syntax-only:read-only,-runs-project'}
  fmt:
    effects: edits
    flags: -check -diff -recursive -write=?
    operands: edit...
    when:
      - {flag: -check, effects: read-only -edits, operands: read...}
      - {flag: -write, value: 'false', effects: read-only -edits, operands: read...}
      - {flag: -write, other: 'false', effects: changes}
  fix: {effects: read-only, operands: read}
  plugins:
    commands: {installed required: read-only, install remove: changes}
  build init console hcl2_upgrade: changes
