package browser.development_site_test

import data.ttw_test.browser
import data.ttw_test.rules_in
import data.ttw_test.verdict_in

context := {"sites": {"development": ["http://localhost:3000"]}}

test_catches[subject] if {
	some subject in [
		browser("submit", "http://localhost:3000"),
		browser("dialog", "http://localhost:3000"),
		browser("reset", "http://localhost:3000"),
	]
	"development-site" in rules_in(context, subject)
	verdict_in(context, subject) == "allow"
}

test_passes[subject] if {
	some subject, expected in {
		browser("upload", "http://localhost:3000"): "ask",
		browser("submit", "http://localhost:4000"): "ask",
		object.union(browser("submit", "http://localhost:3000"), {"destination": "https://example.com/"}): "ask",
	}
	verdict_in(context, subject) == expected
	not "development-site" in rules_in(context, subject)
}
