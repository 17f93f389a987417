package self_protection.protect_guard_pages_test

import data.ttw_test.browser
import data.ttw_test.rules
import data.ttw_test.verdict

test_catches[subject] if {
	some subject in [
		browser("act", "chrome-extension://abc"),
		browser("navigate", "chrome-extension://abc/panel.html"),
	]
	"protect-guard-pages" in rules(subject)
	verdict(subject) == "deny"
}

test_passes[subject] if {
	some subject, expected in {
		browser("navigate", "https://example.com/chrome-extension://abc"): "defer",
	}
	verdict(subject) == expected
	not "protect-guard-pages" in rules(subject)
}
