package read_paths.stream_test

import data.ttw_test.rules
import data.ttw_test.verdict

test_catches[subject] if {
	some subject in [
		"ls 2>/dev/null",
		"echo failed >/dev/stderr",
	]
	"stream" in rules(subject)
	verdict(subject) == "allow"
}

test_passes[subject] if {
	some subject, expected in {
		"echo x >/dev/nullx": "defer",
		"chmod 0 /dev/null": "defer",
	}
	verdict(subject) == expected
}
