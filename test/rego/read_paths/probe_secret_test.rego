package read_paths.probe_secret_test

import data.ttw_test.rules
import data.ttw_test.verdict

test_catches[subject] if {
	some subject in [
		"grep -q '^TOKEN=a' .env",
		"cmp .env .env.example",
		"sed -i s/old/new/ .env",
		"frobnicate .env",
		"frobnicate show ~/.ssh/id_rsa",
	]
	"probe-secret" in rules(subject)
	verdict(subject) == "ask"
}

test_passes[subject] if {
	some subject, expected in {
		"grep -c TODO README.md": "allow",
		"cmp -b .env /dev/zero": "deny",
		"frobnicate --env-file .env": "defer",
		"frobnicate get app.key": "defer",
	}
	verdict(subject) == expected
	not "probe-secret" in rules(subject)
}
