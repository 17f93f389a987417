style: lenient abbreviate
effects: changes
flags: -p= --tmpdir=? --suffix= -u|--dry-run:dry-run
