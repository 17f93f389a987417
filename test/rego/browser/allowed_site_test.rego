package browser.allowed_site_test

import data.ttw_test.browser
import data.ttw_test.rules_in
import data.ttw_test.verdict_in

context := {"sites": {
	"allow": ["https://*.docs.example"],
	"development": ["http://localhost:*"],
	"read": ["https://a.example"],
	"act": ["https://b.example"],
}}

test_catches[subject] if {
	some subject in [
		browser("read", "https://api.docs.example"),
		browser("act", "http://localhost:3000"),
		browser("read", "https://a.example"),
		browser("act", "https://b.example"),
		browser("navigate", "https://b.example/page"),
		browser("read", "about:blank"),
	]
	"allowed-site" in rules_in(context, subject)
	verdict_in(context, subject) == "allow"
}

test_passes[subject] if {
	some subject, expected in {
		browser("read", "http://api.docs.example"): "defer",
		browser("act", "https://a.example"): "defer",
		browser("read", "https://b.example"): "defer",
		browser("act", "https://b.example:8443"): "defer",
		{"kind": "browser", "act": "read"}: "defer",
		browser("submit", "https://b.example"): "ask",
	}
	verdict_in(context, subject) == expected
	not "allowed-site" in rules_in(context, subject)
}
