# Encrypts files.
effects: changes
flags: -d|--decrypt:may-print-secrets -i|--identity=use -o|--output=write -r|--recipient= -R=use -a -e -p
operands: read
