package read_paths.probe_secret_test

import data.ttw_test.rules
import data.ttw_test.verdict

test_catches[subject] if {
	some subject in [
		"grep -q '^TOKEN=a' .env",
		"cmp .env .env.example",
		"sed -i s/old/new/ .env",
	]
	"probe-secret" in rules(subject)
	verdict(subject) == "ask"
}

test_passes[subject] if {
	some subject, expected in {
		"grep -c TODO README.md": "allow",
		"cmp -b .env /dev/zero": "deny",
	}
	verdict(subject) == expected
	not "probe-secret" in rules(subject)
}
