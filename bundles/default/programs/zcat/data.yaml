names: gzcat bzcat xzcat lzcat zstdcat
effects: read-only
flags: -f|--force -q|--quiet -v|--verbose
operands: read...
