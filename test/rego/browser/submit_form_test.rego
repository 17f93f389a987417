package browser.submit_form_test

import data.ttw_test.browser
import data.ttw_test.rules
import data.ttw_test.verdict

test_catches[subject] if {
	some subject in [
		browser("submit", "https://example.com"),
		browser("reset", "https://example.com"),
		browser("dialog", "https://example.com"),
	]
	"submit-form" in rules(subject)
	verdict(subject) == "ask"
}

test_passes[subject] if {
	some subject, expected in {
		browser("act", "https://example.com"): "defer",
	}
	verdict(subject) == expected
	not "submit-form" in rules(subject)
}
