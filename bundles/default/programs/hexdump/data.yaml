names: hd
style: lenient abbreviate
effects: read-only
flags: -e|--format= -f|--format-file=read -n|--length= -s|--skip=
operands: read...
