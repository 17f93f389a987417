package browser.submit_form_test

import data.ttw_test.browser
import data.ttw_test.rules
import data.ttw_test.verdict

submit(facts) := object.union(browser("submit", "https://example.com"), facts)

test_catches[subject] if {
	some subject in [
		browser("submit", "https://example.com"),
		submit({"method": "POST", "request_type": "search"}),
		submit({"method": "GET", "fields": ["q"], "unwatched": true}),
		browser("reset", "https://example.com"),
		object.union(browser("dialog", "https://example.com"), {"dialog": "beforeunload", "answer": "accept"}),
	]
	"submit-form" in rules(subject)
	verdict(subject) == "ask"
}

test_passes[subject] if {
	some subject, expected in {
		browser("act", "https://example.com"): "defer",
		submit({"method": "GET", "fields": ["city"]}): "defer",
		object.union(browser("dialog", "https://example.com"), {"dialog": "confirm", "answer": "accept"}): "defer",
	}
	verdict(subject) == expected
	not "submit-form" in rules(subject)
}
