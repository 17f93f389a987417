package browser.dismiss_dialog_test

import data.ttw_test.browser
import data.ttw_test.rules
import data.ttw_test.verdict

answer(dialog, given) := object.union(browser("dialog", "https://example.com"), {"dialog": dialog, "answer": given})

test_catches[subject] if {
	some subject in [answer("confirm", "dismiss"), answer("beforeunload", "dismiss"), answer("alert", "accept")]
	"dismiss-dialog" in rules(subject)
	verdict(subject) == "allow"
}

test_passes[subject] if {
	some subject, expected in {answer("confirm", "accept"): "defer", answer("beforeunload", "accept"): "ask"}
	not "dismiss-dialog" in rules(subject)
	verdict(subject) == expected
}
