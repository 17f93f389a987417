package browser.upload_file_test

import data.ttw_test.browser
import data.ttw_test.rules
import data.ttw_test.verdict

test_catches[subject] if {
	some subject in [
		browser("upload", "https://example.com"),
		browser("upload", "http://localhost:3000"),
	]
	"upload-file" in rules(subject)
	verdict(subject) == "ask"
}

test_passes[subject] if {
	some subject, expected in {
		browser("read", "https://example.com"): "defer",
	}
	verdict(subject) == expected
	not "upload-file" in rules(subject)
}
