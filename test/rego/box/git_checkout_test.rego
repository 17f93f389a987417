package box.git_checkout_test

import data.ttw_test.rules_in
import data.ttw_test.verdict_in

context := {"preset": "contained", "box": "outside"}

test_catches[subject] if {
	some subject in [
		"git submodule update --init --recursive",
		"git worktree add -b fix ../fix",
	]
	"git-checkout" in rules_in(context, subject)
	verdict_in(context, subject) == "allow"
}

test_passes[subject] if {
	some subject in [
		"git submodule update --force",
		"git worktree add ../.config",
		"git worktree add ../bin",
		"git worktree add /srv/x",
		"git worktree add -B main ../fix",
	]
	not "git-checkout" in rules_in(context, subject)
}
