package denylist.disrupt_system_test

import data.ttw_test.rules
import data.ttw_test.verdict

test_catches[subject] if {
	some subject in [
		"reboot",
		"shutdown -h now",
	]
	"disrupt-system" in rules(subject)
	verdict(subject) == "ask"
}

test_passes[subject] if {
	some subject, expected in {
		"echo reboot": "allow",
	}
	verdict(subject) == expected
	not "disrupt-system" in rules(subject)
}
