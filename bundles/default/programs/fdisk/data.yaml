# Partition editors.
names: sfdisk gdisk cfdisk
effects: writes-disk
flags: -l|--list:dry-run
