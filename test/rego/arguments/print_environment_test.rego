package arguments.print_environment_test

import data.ttw_test.rules
import data.ttw_test.verdict

test_catches[subject] if {
	some subject in [
		"env",
		"printenv | grep -i token",
		"printenv GITHUB_TOKEN",
		"echo $AWS_SECRET_ACCESS_KEY",
		"source .env && echo $DB_HOST",
		"jq -n env",
		"python3 -c 'import os; print(os.environ)'",
		"cat /proc/$$/environ",
		"cat /proc/self/environ",
	]
	"print-environment" in rules(subject)
	verdict(subject) == "ask"
}

test_passes[subject] if {
	some subject, expected in {
		"echo $HOME $EDITOR": "allow",
		"printenv PATH": "allow",
		`test -n "$GITHUB_TOKEN"`: "allow",
		`source .env && frobnicate "$DB_HOST"`: "defer",
		"source .venv/bin/activate && echo $VIRTUAL_ENV": "defer",
	}
	verdict(subject) == expected
	not "print-environment" in rules(subject)
}
