package denylist.delete_remote_tree_test

import data.ttw_test.rules
import data.ttw_test.verdict

test_catches[subject] if {
	some subject in [
		"ssh host rm -rf /srv/app",
		"ssh host 'cd /srv && rm -r app'",
	]
	"delete-remote-tree" in rules(subject)
	verdict(subject) == "ask"
}

test_passes[subject] if {
	some subject, expected in {
		"ssh host rm /srv/app/lock": "defer",
	}
	verdict(subject) == expected
	not "delete-remote-tree" in rules(subject)
}
