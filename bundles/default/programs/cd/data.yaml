names: chdir pushd popd
style: ordered numeric
effects: read-only
flags: -L -P -e -n
operands: text
