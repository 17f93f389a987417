names: fdfind
style: lenient
effects: read-only
flags: >
  -e|--extension= -t|--type= -d|--max-depth= --min-depth= --exact-depth= -E|--exclude= -S|--size= -o|--owner=
  -c|--color= -j|--threads= --changed-within= --changed-before= --max-results= --format= --and= --path-separator=
  --ignore-file=use --base-directory=chdir --search-path=root --batch-size=
  -H|--hidden -u|--unrestricted -x|--exec=command; -X|--exec-batch=command;
operands: text root...
default: .
placeholder: "{}"
appends: true
when:
  # The pattern may pick out a hidden secret.
  - {flag: -x -X, all: -H, effects: changes}
  - {flag: -x -X, all: -u, effects: changes}
