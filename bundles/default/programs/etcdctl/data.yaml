# etcd.
flags: --endpoints= --cacert=use --cert=use --key=use -w|--write-out=
commands:
  version: read-only
  get: may-print-secrets
  del compaction: destroys-remote
  member endpoint alarm:
    commands: {list health status: read-only, remove: destroys-remote}
