style: lenient abbreviate
effects: changes
flags: -p= --tmpdir=? --suffix= -u|--dry-run:dry-run
when:
  - {max: 0, without: -p --tmpdir --suffix, output: temp}
