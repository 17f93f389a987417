# ZFS datasets and pools.
names: zpool
commands:
  list get status iostat history: {effects: read-only, flags: -H -p -r -v -t= -o=}
  destroy rollback labelclear: destroys-local
