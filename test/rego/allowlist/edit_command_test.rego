package allowlist.edit_command_test

import data.ttw_test.rules_in
import data.ttw_test.verdict_in

context := {"preset": "edit"}

test_catches[subject] if {
	some subject in [
		"mkdir -p docs/api",
		"git add -A && git commit -m 'Stop calling rm -rf /'",
		"cp README.md docs.md",
		"mv src/main.go src/app.go",
		"chmod +x src/main.go",
	]
	"edit-command" in rules_in(context, subject)
	verdict_in(context, subject) == "allow"
}

test_passes[subject] if {
	some subject, expected in {
		"git commit --amend": "defer",
		"git push": "defer",
		"git -C /srv/other commit -m x": "defer",
		"ln -s src lib": "defer",
		"chmod u+s src/main.go": "defer",
	}
	verdict_in(context, subject) == expected
}
