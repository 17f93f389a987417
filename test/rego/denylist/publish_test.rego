package denylist.publish_test

import data.ttw_test.rules
import data.ttw_test.verdict

test_catches[subject] if {
	some subject in [
		"git send-email patches/",
		"npm publish",
	]
	"publish" in rules(subject)
	verdict(subject) == "ask"
}

test_passes[subject] if {
	some subject, expected in {
		"git push origin main": "defer",
		"git send-email --help": "allow",
	}
	verdict(subject) == expected
	not "publish" in rules(subject)
}
