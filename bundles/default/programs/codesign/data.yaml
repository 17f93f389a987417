# macOS code signatures.
flags: >
  -d|--display:read-only -v:read-only --verify:read-only --validate-constraint:read-only --verbose=?
  --deep --strict -r|--requirements= --entitlements=write --xml -s|--sign=:changes -f|--force --remove-signature:changes
operands: use...
when: [{flag: -r, other: '-', effects: changes}]
