package arguments.unparsable_test

import data.ttw_test.rules
import data.ttw_test.verdict

test_catches[subject] if {
	some subject in [
		`git status && echo "done`,
		"if true; then ls",
	]
	"unparsable" in rules(subject)
	verdict(subject) == "ask"
}

test_passes[subject] if {
	some subject, expected in {
		`echo "it's done"`: "allow",
	}
	verdict(subject) == expected
	not "unparsable" in rules(subject)
}
