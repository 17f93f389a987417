# Lints shell scripts.
effects: read-only
style: lenient
flags: -s|--shell= -f|--format= -e|--exclude= -S|--severity=
operands: read...
