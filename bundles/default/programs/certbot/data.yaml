# Let's Encrypt certificates.
commands: {certificates: read-only, revoke delete unregister: destroys-remote}
