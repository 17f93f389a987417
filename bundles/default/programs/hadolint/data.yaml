# Lints Dockerfiles.
effects: read-only
flags: -c|--config=use -f|--format= --ignore= --no-fail -t|--failure-threshold=
operands: read...
