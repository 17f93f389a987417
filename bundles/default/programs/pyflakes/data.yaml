# Python checkers that only parse.
names: pycodestyle pydocstyle vulture
effects: read-only
flags: --max-line-length= --ignore= --select= --statistics --count -q --min-confidence=
operands: read...
