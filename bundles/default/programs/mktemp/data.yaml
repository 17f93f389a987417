checked: coreutils 9.11, macOS by zsh 5.9
style: abbreviate
effects: changes
flags: -t=? -p= --tmpdir=? --suffix= -u|--dry-run:dry-run
when:
  - {max: 0, without: -p --tmpdir --suffix, output: temp, effects: -changes edits}
  - {min: 1, without: -p --tmpdir --suffix -t, operands: create, output: temp, effects: -changes edits}
plain-flags: -d --directory -q --quiet
