effects: read-only
flags: --sort-keys --no-ensure-ascii --json-lines --tab --no-indent --compact --indent=
operands: read write
