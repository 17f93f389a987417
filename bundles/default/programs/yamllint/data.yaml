# Lints YAML.
effects: read-only
flags: -c|--config-file=use -d|--config-data= -f|--format= -s|--strict --no-warnings
operands: read...
