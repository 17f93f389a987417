names: egrep fgrep ggrep zgrep zegrep zfgrep bzgrep xzgrep zstdgrep rgrep
style: lenient abbreviate numeric
effects: read-only
flags: >
  -v|--invert-match -i|--ignore-case -E|--extended-regexp -F|--fixed-strings
  -e|--regexp= -f|--file=read -A|--after-context= -B|--before-context= -C|--context= -m|--max-count=
  -r|--recursive -R|--dereference-recursive -d|--directories= -D|--devices= --colour|--color=? --label=
  -o|--only-matching -n|--line-number -b|--byte-offset -H|--with-filename
  -c|--count:probes -l|--files-with-matches:probes -L|--files-without-match:probes -q|--silent|--quiet:probes
  --binary --binary-files= --group-separator= --include=include --exclude=exclude --exclude-dir= --exclude-from=use
operands: text read...
when:
  - {flag: -e -f, operands: read...}
  - {flag: -r -R, recursive: true, default: .}
  - {flag: -d, value: 'rec.*', recursive: true, default: .}
  - {name: rgrep, recursive: true, default: .}
  - {without: --label --group-separator -r -R -d -o -c -n -b -H -l -L, name: '[efg]?grep', output: lines}
