style: lenient
effects: read-only skips-hidden
flags: >
  -e|--regexp= -f|--file=read -A|--after-context= -B|--before-context= -C|--context= -m|--max-count=
  -g|--glob=include --iglob= -t|--type= -T|--type-not= --type-add= --type-clear= --ignore-file=use
  -r|--replace= -j|--threads= -M|--max-columns= -d|--maxdepth|--max-depth= -E|--encoding= --max-filesize=
  --color= --colors= --sort= --sortr= --engine= --context-separator= --path-separator= --generate=
  --field-context-separator= --field-match-separator= --hyperlink-format= --dfa-size-limit= --regex-size-limit=
  -.|--hidden -u|--unrestricted --files --type-list -V|--version -h|--help
  -c|--count:probes -l|--files-with-matches:probes -q|--quiet:probes
  --pre=:runs-code --pre-glob= --hostname-bin=:runs-code
operands: text read...
recursive: true
default: .
when:
  - {flag: -e -f, operands: read...}
  - {flag: --files --type-list -V -h, operands: list...}
  # A glob that matches a hidden file brings it back.
  - {flag: --hidden -u --iglob --type-add, effects: -skips-hidden}
  - {flag: -t, value: sh|all, effects: -skips-hidden} # these types name dot files
  - {flag: -g, other: '!.*', effects: -skips-hidden}
  - {flag: --iglob --type-add, unfiltered: true}
