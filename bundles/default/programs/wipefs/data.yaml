# Lists or erases the signatures on a device.
effects: read-only
flags: -a|--all:writes-disk -o|--offset=:writes-disk -f|--force -n|--no-act:dry-run
