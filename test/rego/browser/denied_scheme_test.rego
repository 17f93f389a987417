package browser.denied_scheme_test

import data.ttw_test.browser
import data.ttw_test.rules
import data.ttw_test.verdict

test_catches[subject] if {
	some subject in [
		browser("navigate", "file:///etc/passwd"),
		browser("navigate", " Java\tScript:alert(1)"),
		browser("navigate", "data:text/html,x"),
		browser("navigate", "view-source:https://example.com"),
		browser("navigate", "about:settings"),
		browser("navigate", "example.com"),
		browser("read", "chrome://settings"),
		browser("list", "file://"),
	]
	"denied-scheme" in rules(subject)
	verdict(subject) == "deny"
}

test_passes[subject] if {
	some subject, expected in {
		browser("navigate", "about:blank"): "allow",
		browser("navigate", "https://example.com"): "defer",
		object.union(browser("act", "https://example.com"), {"destination": "javascript:void(0)"}): "defer",
	}
	verdict(subject) == expected
	not "denied-scheme" in rules(subject)
}
