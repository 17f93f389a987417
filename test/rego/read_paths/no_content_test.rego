package read_paths.no_content_test

import data.ttw_test.file
import data.ttw_test.rules
import data.ttw_test.verdict

test_catches[subject] if {
	some subject in [
		"ls -la .env ~/.ssh",
		"test -f .env",
		"stat ~/.ssh/id_rsa",
		"wc -l .env",
		file("use", "~/.ssh/id_rsa"),
	]
	"no-content" in rules(subject)
	verdict(subject) == "allow"
}

test_passes[subject] if {
	some subject, expected in {
		"ls ~/.ttw/run": "deny",
		file("read", ".env"): "deny",
	}
	verdict(subject) == expected
}
