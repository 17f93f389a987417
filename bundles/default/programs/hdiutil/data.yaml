# macOS disk images.
style: single-dash
flags: -plist -verbose -quiet
commands:
  info imageinfo isencrypted plugins help pmap: {effects: read-only, operands: list...}
  verify checksum: {effects: read-only, flags: -type=, operands: use...}
  burn erasekeys: destroys-local
