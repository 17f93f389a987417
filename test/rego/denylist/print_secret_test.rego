package denylist.print_secret_test

import data.ttw_test.rules
import data.ttw_test.verdict

test_catches[subject] if {
	some subject in [
		"git credential fill",
		"git config --get github.token",
		"gh auth token",
	]
	"print-secret" in rules(subject)
	verdict(subject) == "ask"
}

test_passes[subject] if {
	some subject, expected in {
		"git config credential.helper": "allow",
	}
	verdict(subject) == expected
	not "print-secret" in rules(subject)
}
