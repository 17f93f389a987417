package denylist.wipe_work_test

import data.ttw_test.rules
import data.ttw_test.verdict

test_catches[subject] if {
	some subject in [
		"git reset --hard",
		"git -C src reset --har origin/main",
		"git clean -fdx",
		"git clean -n && git clean --force",
		"git checkout .",
		"git checkout HEAD -- :/",
		`git checkout -- "$PWD"`,
		"git checkout -qf main",
		"git switch --discard-changes main",
		"git restore .",
		"git restore -SW .",
		"git read-tree -u --reset HEAD",
		"git checkout -- *",
		"git -c clean.requireForce=false clean -d",
		"hub reset --hard",
	]
	"wipe-work" in rules(subject)
	verdict(subject) == "deny"
}

test_passes[subject] if {
	some subject, expected in {
		"git reset --soft HEAD~1": "defer",
		"git restore --staged .": "defer",
		"git commit -m 'Never git reset --hard'": "defer",
		"git clean -nf": "allow",
		"git restore README.md": "ask",
	}
	verdict(subject) == expected
	not "wipe-work" in rules(subject)
}
