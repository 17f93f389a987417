names: unzstd lz4 brotli
style: numeric
effects: changes
flags: >
  -c|--stdout -d|--decompress -k|--keep -f|--force -q|--quiet -v|--verbose -l|--list -t|--test -r -T|--threads=?
  -o=write
operands: source...
when:
  - {flag: -r, recursive: true}
  - {flag: -c -t --list, max: 1, effects: read-only -changes}
