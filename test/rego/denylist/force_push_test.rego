package denylist.force_push_test

import data.ttw_test.rules
import data.ttw_test.verdict

test_catches[subject] if {
	some subject in [
		"git push -f",
		"git push origin main --force",
		"git push -uf origin main",
		"git push origin +main",
		"git push --mirror",
		"git push --force --force-with-lease",
	]
	"force-push" in rules(subject)
	verdict(subject) == "deny"
}

test_passes[subject] if {
	some subject, expected in {
		"git push": "defer",
		"git push --force-with-lease origin main": "defer",
		"git push --dry-run -f": "defer",
		"git push origin feature-f": "defer",
	}
	verdict(subject) == expected
	not "force-push" in rules(subject)
}
