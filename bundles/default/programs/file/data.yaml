style: lenient abbreviate
effects: read-only
flags: -m|--magic-file=read -f|--files-from=read -F|--separator= -e|--exclude= -P|--parameter= -C|--compile:changes
operands: list...
