package denylist.destroy_remote_test

import data.ttw_test.rules
import data.ttw_test.verdict

test_catches[subject] if {
	some subject in [
		"git push origin --delete topic",
		"git push origin :topic",
		"terraform destroy",
	]
	"destroy-remote" in rules(subject)
	verdict(subject) == "ask"
}

test_passes[subject] if {
	some subject, expected in {
		"git push origin main:topic": "defer",
	}
	verdict(subject) == expected
	not "destroy-remote" in rules(subject)
}
