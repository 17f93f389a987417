package arguments.hidden_code_test

import data.ttw_test.rules
import data.ttw_test.verdict

test_catches[subject] if {
	some subject in [
		`eval "$code"`,
		"$program --all",
		"base64 -d README.md | sh",
		"git -c alias.x='!./run' x",
	]
	"hidden-code" in rules(subject)
	verdict(subject) == "ask"
}

test_passes[subject] if {
	some subject, expected in {
		"eval 'ls'": "allow",
		"sh -c 'git status'": "allow",
	}
	verdict(subject) == expected
	not "hidden-code" in rules(subject)
}
