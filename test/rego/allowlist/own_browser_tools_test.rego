package allowlist.own_browser_tools_test

import data.ttw_test.rules
import data.ttw_test.tool
import data.ttw_test.verdict

test_catches[subject] if {
	some subject in [
		tool("ttw", "browser_click"),
		tool("ttw", "browser_get_tabs"),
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
