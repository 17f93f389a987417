package self_protection.protect_guard_commands_test

import data.ttw_test.rules
import data.ttw_test.verdict

test_catches[subject] if {
	some subject in [
		"ttw-guard trust",
		"ttw-guard init --user",
		"ttw-guard --home /tmp/x pause 30m",
		"./bin/ttw-guard allow-once ABCD",
		"env ttw-guard uninstall --agent claude",
		`ttw-guard "$verb"`,
		"runner approve ABCD",
		"TTW_HOME=/tmp/x claude -p hi",
		"tmux send-keys 'ttw-guard trust' Enter",
		`python3 -c "pty.spawn(['ttw-guard', 'pause', '1h'])"`,
		"runner --mode rpc",
		"runner experiments enable x",
		"echo /tool | runner",
		"claude --bare -p hi",
		"codex -c features.hooks=false exec hi",
		"pkill ttw-guard",
	]
	"protect-guard-commands" in rules(subject)
	verdict(subject) == "deny"
}

test_passes[subject] if {
	some subject, expected in {
		"ttw-guard check 'ttw-guard trust'": "allow",
		"ttw-guard trust --help": "allow",
		"runner doctor": "allow",
		"ttw-guard init": "defer",
		"git commit -m 'Explain ttw-guard trust'": "defer",
	}
	verdict(subject) == expected
	not "protect-guard-commands" in rules(subject)
}
