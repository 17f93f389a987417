package read_paths.overwrite_secret_test

import data.ttw_test.rules
import data.ttw_test.verdict

test_catches[subject] if {
	some subject in [
		"echo A=1 > .env",
		"cp .env.example .env",
		"rm .env",
		"cp -nf .env.example .env",
	]
	"overwrite-secret" in rules(subject)
	verdict(subject) == "ask"
}

test_passes[subject] if {
	some subject, expected in {
		"cp .env.example .env.local": "defer",
		"chmod 600 ~/.ssh/id_rsa": "defer",
		"touch .env": "defer",
		"echo B=2 >> .env": "defer",
		"cp -n .env.example .env": "defer",
	}
	verdict(subject) == expected
	not "overwrite-secret" in rules(subject)
}
