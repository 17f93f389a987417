package browser.list_tabs_test

import data.ttw_test.browser
import data.ttw_test.rules
import data.ttw_test.verdict

test_catches[subject] if {
	some subject in [
		{"kind": "browser", "act": "list"},
		browser("list", "https://example.com"),
	]
	"list-tabs" in rules(subject)
	verdict(subject) == "allow"
}

test_passes[subject] if {
	some subject, expected in {
		browser("list", "chrome://settings"): "deny",
		browser("list", "https://passwords.google.com"): "deny",
	}
	verdict(subject) == expected
	not "list-tabs" in rules(subject)
}
