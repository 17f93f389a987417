package denylist.change_tree_rights_test

import data.ttw_test.rules
import data.ttw_test.verdict

test_catches[subject] if {
	some subject in [
		"chmod -R 777 /",
		"chown -R nobody ~",
	]
	"change-tree-rights" in rules(subject)
	verdict(subject) == "ask"
}

test_passes[subject] if {
	some subject, expected in {
		"chmod -R u+w build": "defer",
		"chmod +x ~/bin/tool": "defer",
	}
	verdict(subject) == expected
	not "change-tree-rights" in rules(subject)
}
