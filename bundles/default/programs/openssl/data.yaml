# OpenSSL. Certificates are public, so reading one only uses its file; key commands show theirs.
style: single-dash
flags: -out=write -help:dry-run -engine=:runs-code -provider=:runs-code -provider-path=:runs-code -writerand=write
commands:
  version list help ciphers errstr prime info: {effects: read-only, style: lenient}
  x509 crl:
    effects: read-only
    style: lenient
    flags: >
      -in=use -signkey=use:changes -key=use:changes -CA=use:changes -CAkey=use -CAserial=write -req:changes
      -new:changes -CAcreateserial:changes
  req:
    effects: read-only
    flags: -in=use -text -noout -verify -subject -new:changes -x509:changes -newkey=:changes -key=use -keyout=write
  verify: {effects: read-only, flags: -CAfile=use -CApath=use -untrusted=use -verbose -show_chain, operands: use...}
  dgst md5 sha1 sha256 sha512:
    effects: read-only
    flags: -md5 -sha1 -sha256 -sha384 -sha512 -hex -binary -r -hmac= -verify=use -signature=use -sign=use:changes
    operands: use...
  rand: {effects: read-only, flags: -hex -base64}
  base64 enc asn1parse: {effects: read-only, flags: -in=read -d -e -a -A -base64 -inform= -i}
  rsa ec pkey dsa:
    effects: read-only
    flags: -in=use -check -noout -modulus -text -pubin -pubout -inform= -outform= -passin=
    when:
      - {without: -noout -pubout -pubin -out, effects: prints-secrets}
      - {flag: -text, without: -pubin, effects: prints-secrets}
      - {flag: -out, without: -pubout -pubin, effects: changes} # a copy of the key
      - {flag: -out, value: '-|/dev/.*', without: -pubout -pubin, effects: prints-secrets}
  pkcs12 pkcs8:
    effects: changes
    flags: -in=use -inkey=use -nokeys -noout
    when: [{without: -nokeys -noout -out, effects: prints-secrets}]
  s_client: {effects: downloads, flags: -connect= -servername= -showcerts}
