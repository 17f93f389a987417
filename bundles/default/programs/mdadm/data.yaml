# Software RAID.
flags: >
  -D|--detail:read-only -E|--examine:read-only --scan -C|--create:writes-disk --zero-superblock:writes-disk
  -S|--stop:disrupts-system
