package denylist.delete_unknown_test

import data.ttw_test.rules
import data.ttw_test.verdict

test_catches[subject] if {
	some subject in [
		`rm -rf "$dir"`,
		"rm -rf $(cat README.md)",
		"cat README.md | xargs rm -rf",
		"find . -name x -exec rm -rf {} +",
		"find ~/Documents -name '*.bak' -delete",
		"find . -delete",
		"find ~/work -name node_modules -exec rm -rf {} +",
	]
	"delete-unknown" in rules(subject)
	verdict(subject) == "ask"
}

test_passes[subject] if {
	some subject, expected in {
		`rm "$file"`: "defer",
		`d=build; rm -rf "$d"`: "defer",
		"find . -name '*.pyc' -delete": "defer",
		"find . -name __pycache__ -exec rm -rf {} +": "defer",
	}
	verdict(subject) == expected
	not "delete-unknown" in rules(subject)
}
