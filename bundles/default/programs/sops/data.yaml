# Encrypts the values in files.
effects: changes
flags: -d|--decrypt:prints-secrets -e|--encrypt -i|--in-place:-prints-secrets --output=write:-prints-secrets
when: [{first: decrypt, effects: prints-secrets}]
