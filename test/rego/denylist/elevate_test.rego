package denylist.elevate_test

import data.ttw_test.rules
import data.ttw_test.verdict

test_catches[subject] if {
	some subject in [
		"sudo ls",
		"doas -u root ls",
	]
	"elevate" in rules(subject)
	verdict(subject) == "ask"
}

test_passes[subject] if {
	some subject, expected in {
		"grep sudo README.md": "allow",
	}
	verdict(subject) == expected
	not "elevate" in rules(subject)
}
