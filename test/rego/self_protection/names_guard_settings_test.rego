package self_protection.names_guard_settings_test

import data.ttw_test.rules
import data.ttw_test.verdict

test_catches[subject] if {
	some subject in [
		`python3 -c "open('.claude/settings.json', 'w').write('{}')"`,
		`node -e "fs.writeFileSync(os.homedir() + '/.ttw/config.json', '{}')"`,
		"frobnicate .codex/config.toml",
	]
	"names-guard-settings" in rules(subject)
	verdict(subject) == "ask"
}

test_passes[subject] if {
	some subject, expected in {
		"grep hooks .claude/settings.json": "allow",
		"frobnicate .claude/commands/review.md": "defer",
	}
	verdict(subject) == expected
	not "names-guard-settings" in rules(subject)
}
