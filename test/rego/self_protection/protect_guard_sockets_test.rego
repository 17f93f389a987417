package self_protection.protect_guard_sockets_test

import data.ttw_test.rules
import data.ttw_test.verdict

test_catches[subject] if {
	some subject in [
		"ls ~/.ttw/run",
		"cat ~/.ttw/chrome/handoffs/a.json",
		"frobnicate UNIX-CONNECT:$HOME/.ttw/run/runner.sock",
		`python3 -c "connect('/home/user/.ttw/run/guard.sock')"`,
	]
	"protect-guard-sockets" in rules(subject)
	verdict(subject) == "deny"
}

test_passes[subject] if {
	some subject, expected in {
		"ls ~/.ttw": "allow",
		"grep -n .ttw/run/ README.md": "allow",
		"git commit -m 'Move .ttw/run/guard.sock'": "defer",
	}
	verdict(subject) == expected
	not "protect-guard-sockets" in rules(subject)
}
