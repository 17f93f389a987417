# The Rust compiler.
effects: runs-project
style: lenient
flags: -o=write --out-dir=write -V|--version --print= --explain= -Z=:runs-code
when:
  - {flag: -V --print --explain, max: 0, effects: read-only -runs-project}
  - {flag: --print, value: '.*=.*', effects: changes} # INFO=FILE
