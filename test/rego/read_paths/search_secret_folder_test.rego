package read_paths.search_secret_folder_test

import data.ttw_test.rules
import data.ttw_test.verdict

test_catches[subject] if {
	some subject in [
		"grep -r password ~",
		"grep -r BEGIN ~/.ssh",
		"rg token ~/.config",
		"grep -R x /",
		"tar czf /tmp/home.tgz ~",
	]
	"search-secret-folder" in rules(subject)
	verdict(subject) == "ask"
}

test_passes[subject] if {
	some subject, expected in {
		"grep -r x src": "allow",
		"ls -R ~": "allow",
		"grep -r x ~/.config/nvim": "defer",
	}
	verdict(subject) == expected
	not "search-secret-folder" in rules(subject)
}
