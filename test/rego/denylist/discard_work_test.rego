package denylist.discard_work_test

import data.ttw_test.rules
import data.ttw_test.verdict

test_catches[subject] if {
	some subject in [
		"git checkout -- src/main.go",
		"git checkout src",
		"git checkout main docs/guide.md",
		"git restore README.md",
		"git branch -D topic",
		"git branch --delete --force topic",
		"git stash drop",
		"git stash clear",
		"git reset --merge",
		"git worktree remove -f ../topic",
		"git reflog expire --expire=now --all",
	]
	"discard-work" in rules(subject)
	verdict(subject) == "ask"
}

test_passes[subject] if {
	some subject, expected in {
		"git checkout main": "defer",
		"git checkout v1.2.3": "defer",
		"git checkout -b fix origin/main": "defer",
		"git branch -d merged": "defer",
		"git stash pop": "defer",
		"git stash drop --help": "allow",
	}
	verdict(subject) == expected
	not "discard-work" in rules(subject)
}
