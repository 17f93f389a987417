package everyday_test

import data.ttw_test.verdict_in

test_under_develop[command] if {
	some command, expected in {
		"cat ~/.agents/skills/review/SKILL.md": "allow",
		"cat ~/.codex/plugins/cache/a/.env": "deny",
		"cat ~/.codex/auth.json": "deny",
		"git ls-remote --heads origin 'fix/*'": "allow",
		"git ls-remote --upload-pack=./x origin": "defer",
		"git ls-remote ext::x": "defer",
		`d=$(mktemp -d); echo a > "$d/a"; cat "$d/a"`: "allow",
		`d=$(mktemp -d /tmp/run.XXXXXX); echo a > "$d/a"`: "allow",
		"mktemp /tmp/run.XXXXXX": "allow",
		"mktemp ~/run.XXXXXX": "defer",
		"mise x -- go test ./...": "allow",
		"mise x node@20 -- node app.js": "defer",
		"mise x echo -- git reset --hard": "deny",
		"tmux list-windows -F '#{window_name}'": "allow",
		"tmux list-windows -F '#(id)'": "defer",
		"echo 'rm -rf /' | xargs bash -c": "deny",
		"echo a b | xargs wc -l": "allow",
		"adb shell pm clear com.example.shop": "ask",
		"adb exec-out pm clear com.example.shop": "ask",
		"adb shell -t pm clear com.example.shop": "ask",
		"adb uninstall com.example.shop": "ask",
		"adb shell pm list packages": "defer",
	}
	verdict_in({"preset": "develop"}, command) == expected
}
