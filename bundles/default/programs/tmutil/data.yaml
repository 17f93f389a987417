# Time Machine.
commands:
  help version status destinationinfo latestbackup listbackups listlocalsnapshots listlocalsnapshotdates: &query
    effects: read-only
    style: lenient
  isexcluded machinedirectory compare calculatedrift uniquesize verifychecksums: *query
  delete deletelocalsnapshots deleteinprogress thinlocalsnapshots removedestination: destroys-local
  disable: disrupts-system
