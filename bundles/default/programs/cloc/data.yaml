style: abbreviate
effects: read-only
flags: --by-file --quiet --json --yaml --csv --md --exclude-dir= --exclude-ext= --exclude-lang= --include-lang= --out=write
operands: list...
