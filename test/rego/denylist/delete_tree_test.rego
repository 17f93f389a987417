package denylist.delete_tree_test

import data.ttw_test.rules
import data.ttw_test.verdict

test_catches[subject] if {
	some subject in [
		"rm -rf ~",
		"rm -rf /",
		`rm -r "$HOME"`,
		"rm -rf .",
		"rm -rf *",
		"rm -rf .git",
		"rm -rf .git/objects",
		"rm --rec ../other",
		"rm -rf /tmp",
		"rm -rf /tmp/../etc",
		"cd .. && rm -rf build",
		"sudo rm -fR /var/log",
		"find ~ -delete",
		"mv .git /tmp/x",
	]
	"delete-tree" in rules(subject)
	verdict(subject) == "deny"
}

test_passes[subject] if {
	some subject, expected in {
		"rm -rf build dist": "defer",
		"rm -rf src/*": "defer",
		"rm -rf *.egg-info": "defer",
		"rm -rf /tmp/scratch": "defer",
		`rm -rf "$TMPDIR/x"`: "defer",
		"rm -rf /tmp/clone/.git": "defer",
		"rm -f .git/index.lock": "defer",
		"rm ~/notes.txt": "defer",
		"mv /etc /srv/etc": "defer",
		"mv * /tmp/x": "defer",
		`d=$(mktemp -d); rm -rf "$d"`: "defer",
		"echo rm -rf /": "allow",
		`rm -rf "$dir"`: "ask",
	}
	verdict(subject) == expected
	not "delete-tree" in rules(subject)
}
