package read_paths.search_secret_file_test

import data.ttw_test.rules_in
import data.ttw_test.verdict_in

context := {"secret_paths": ["src/*.go"]}

test_catches[subject] if {
	some subject in [
		"grep -r TOKEN .",
		"grep -rn TOKEN",
		"rg --hidden TOKEN",
		"rg -g '.e*' TOKEN",
		"rg TOKEN src",
	]
	"search-secret-file" in rules_in(context, subject)
	verdict_in(context, subject) == "defer"
}

test_passes[subject] if {
	some subject, expected in {
		"grep -r TOKEN --exclude=.env .": "allow",
		"rg TOKEN": "allow",
	}
	verdict_in(context, subject) == expected
	not "search-secret-file" in rules_in(context, subject)
}
