package allowlist_test.own_browser_tools

import data.ttw_test.rules
import data.ttw_test.tool
import data.ttw_test.verdict

test_catches[subject] if {
	some subject in [
		tool("ttw", "browser_click"),
	]
	"own-browser-tools" in rules(subject)
	verdict(subject) == "allow"
}

test_passes[subject] if {
	some subject, expected in {
		tool("other", "browser_click"): "defer",
		tool("ttw", "approve"): "defer",
	}
	verdict(subject) == expected
}
