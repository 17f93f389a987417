style: lenient abbreviate
effects: read-only skips-hidden
flags: >
  -A|--after=? -B|--before=? -C|--context=? -m|--max-count= -G|--file-search-regex= -g= --ignore=exclude --ignore-dir=
  --depth= --hidden:-skips-hidden -u|--unrestricted:-skips-hidden --pager=:runs-code
operands: text read...
recursive: true
default: .
