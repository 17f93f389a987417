package denylist.destroy_local_test

import data.ttw_test.rules
import data.ttw_test.verdict

test_catches[subject] if {
	some subject in [
		"shred notes.txt",
		"docker volume prune",
	]
	"destroy-local" in rules(subject)
	verdict(subject) == "ask"
}

test_passes[subject] if {
	some subject, expected in {
		"rm notes.txt": "defer",
	}
	verdict(subject) == expected
	not "destroy-local" in rules(subject)
}
