# Rust's build tool. Checking a crate runs its build scripts and macros.
flags: >
  -h|--help:dry-run -V|--version:read-only --list:read-only --explain=:read-only -q|--quiet -v|--verbose
  --color= --locked --frozen --offline --manifest-path=use --config=:runs-code -Z=:runs-code -C=chdir
x-commands: &commands
  version help tree metadata search info pkgid locate-project read-manifest verify-project report:
    effects: read-only
    style: lenient
    flags: --index=:downloads
  audit outdated: {effects: read-only, flags: --json, when: [{min: 1, effects: changes}]}
  fmt:
    effects: edits
    flags: '--all -p|--package= --check:read-only,-edits --manifest-path=edit'
    when:
      - {operand: --check, effects: read-only -edits}
      - {other-operand: '--check|-l|-v|--(color|edition)=.*', effects: changes} # the rest go to rustfmt
  build|b check|c test|t run|r bench clippy doc|d rustc rustdoc nextest expand fix llvm-cov miri package:
    effects: runs-project
    style: lenient
    flags: --target-dir=write
  install: {effects: changes, flags: --list:dry-run}
  publish: {effects: publishes, flags: '-n|--dry-run:runs-project,-publishes'}
  yank: destroys-remote
  owner: {flags: -l|--list:read-only -a|--add=:publishes -r|--remove=:destroys-remote}
  add remove|rm update: {effects: changes, flags: -p|--package= -F|--features= --dev --build --precise=}
  fetch vendor clean new init uninstall login logout generate-lockfile: changes
commands:
  <<: *commands
  +stable +beta +nightly* +1.*: {commands: *commands}
