style: abbreviate
effects: read-only
flags: -a|--append -i|--ignore-interrupts -p --output-error=?
operands: write...
output: input
