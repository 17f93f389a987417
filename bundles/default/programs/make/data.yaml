# Make. Even `-n` evaluates `$(shell …)`, so every use runs the project.
names: gmake
effects: runs-project
style: lenient abbreviate
flags: -C|--directory=chdir -f|--file|--makefile=script -E|--eval=:runs-code -j|--jobs=?
when:
  - {operand: 'install|uninstall', effects: changes}
  - {operand: '(?s)(SHELL|\.SHELLFLAGS)\W.*|.*(!=|\$[({]shell).*|\w+[:+]?=[^-].*[\s;|&`].*', effects: runs-code}
  - {flag: -f, value: '-|/dev/.*', effects: runs-code}
