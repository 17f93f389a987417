package browser.denied_site_test

import data.ttw_test.browser
import data.ttw_test.fetch
import data.ttw_test.rules_in
import data.ttw_test.verdict_in

context := {"sites": {"deny": ["*.bank.example", "https://mail.example", "localhost:9000"], "allow": ["*"]}}

test_catches[subject] if {
	some subject in [
		browser("read", "https://bank.example"),
		browser("list", "http://a.b.bank.example:8080"),
		browser("navigate", "HTTPS://user:pw@WWW.Bank.Example./login"),
		browser("navigate", `https://bank.example\@example.com/`),
		browser("navigate", "https://mail.example:443/inbox"),
		browser("act", "blob:https://bank.example/1"),
		browser("read", "http://localhost:9000"),
		browser("navigate", "http://[fd00:ec2::254]/"),
		object.union(browser("submit", "https://example.com"), {"destination": "https://bank.example/pay"}),
		fetch("http://169.254.169.254/latest"),
		fetch("bank.example/login"),
		browser("navigate", "https:bank.example"),
	]
	"denied-site" in rules_in(context, subject)
	verdict_in(context, subject) == "deny"
}

test_passes[subject] if {
	some subject, expected in {
		browser("read", "https://notbank.example"): "allow",
		browser("navigate", "https://bank.example.com/"): "allow",
		browser("navigate", "https://example.com/?next=a@bank.example"): "allow",
		browser("read", "http://localhost:9001"): "allow",
		object.union(browser("navigate", "https://example.com"), {"origin": "https://bank.example"}): "allow",
		fetch("https://example.com"): "defer",
	}
	verdict_in(context, subject) == expected
	not "denied-site" in rules_in(context, subject)
}

test_git_addresses[command] if {
	some command in [
		"git clone --depth 1 https://hr.test/a copy",
		"git fetch https://hr.test/a main",
		"git push https://hr.test/a main",
	]
	"denied-site" in rules_in({"sites": {"deny": ["hr.test"]}}, command)
}
