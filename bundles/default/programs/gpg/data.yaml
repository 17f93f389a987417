# GnuPG.
names: gpg2
flags: >
  -k|--list-keys:read-only -K|--list-secret-keys:read-only --fingerprint:read-only --list-signatures:read-only
  --verify:read-only --keyid-format= --with-colons -a|--armor --batch --yes -o|--output=write -r|--recipient=
  --status-fd= -b|--detach-sign:changes -s|--sign:changes -u|--local-user=
  -d|--decrypt:may-print-secrets -e|--encrypt:changes -c|--symmetric:changes --import:changes
  --export-secret-keys|--export-secret-key:prints-secrets --export-secret-subkeys:prints-secrets
  --delete-secret-keys|--delete-secret-key:destroys-local --delete-secret-and-public-key:destroys-local
when: [{flag: -e -c, operands: read...}]
