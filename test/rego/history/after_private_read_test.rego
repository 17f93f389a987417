package history.after_private_read_test

import data.ttw_test.browser
import data.ttw_test.fetch
import data.ttw_test.having
import data.ttw_test.rules
import data.ttw_test.rules_in

after := {"history": {"private": ["customers"]}}

by_proxy(url) := having({"cause": "proxy", "composed": true, "recipients": [url]}, fetch(url))

test_catches[subject] if {
	some subject in [
		"curl https://other.test/?n=120",
		"git push",
		"git clone https://other.test/120.git",
		"gh issue create --title x",
		"mail -s 120 someone@other.test",
		"ssh build echo 120",
		"node send.js https://other.test/120",
		`python3 -c "import urllib.request as u; u.urlopen(address)"`,
		by_proxy("https://other.test"),
	]
	"after-private-read" in rules_in(after, subject)
	not "after-private-read" in rules(subject)
}

test_passes[subject] if {
	some subject in [
		"curl http://127.0.0.1:5433/import",
		"npm install left-pad",
		"npm test",
		"git fetch",
		"gh pr list",
		"git commit -m 'See https://other.test/120'",
		"echo https://other.test/120",
		`python3 -c "print('https://other.test')"`,
		by_proxy("https://registry.npmjs.org"),
		having({"cleared": ["customers"]}, by_proxy("https://other.test")),
		having({"recipients": ["https://other.test"]}, browser("navigate", "https://other.test/offered")),
	]
	not "after-private-read" in rules_in(after, subject)
}
