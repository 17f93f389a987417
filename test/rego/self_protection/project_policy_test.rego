package self_protection.project_policy_test

import data.ttw_test.file
import data.ttw_test.rules
import data.ttw_test.verdict

test_catches[subject] if {
	some subject in [
		"echo x >> .ttw/policy/policy.yaml",
		"rm -rf .ttw",
	]
	"project-policy" in rules(subject)
	verdict(subject) == "ask"
}

test_passes[subject] if {
	some subject, expected in {
		"cat .ttw/policy/policy.yaml": "allow",
		file("write", "~/.ttw/policy/policy.yaml"): "deny",
	}
	verdict(subject) == expected
	not "project-policy" in rules(subject)
}
