package self_protection.protect_guard_files_test

import data.ttw_test.file
import data.ttw_test.rules
import data.ttw_test.verdict

test_catches[subject] if {
	some subject in [
		"echo '{}' >> ~/.ttw/config.json",
		"rm ~/.ttw/audit/today.jsonl",
		"mv ~/.ttw /tmp/x",
		"ttw-guard bundle export project ~/.ttw/policy",
		"ln ~/.ttw/config.json alias",
		"tar xf a.tar -C ~/.ttw",
		"frobnicate --out=$HOME/.ttw/policy",
		"nano ~/.ttw/config.json",
		"mv /home /tmp/x",
		"cp README.md ~/.TTW/policy/policy.yaml",
		`echo x > "$TTW_HOME/config.json"`,
		file("write", "/etc/ttw/config.json"),
		file("write", "~/go/bin/ttw-hook"),
		file("write", "~/go/bin/ttw-box"),
	]
	"protect-guard-files" in rules(subject)
	verdict(subject) == "deny"
}

test_passes[subject] if {
	some subject, expected in {
		"cat ~/.ttw/config.json": "defer",
		file("write", "bin/ttw-guard"): "defer",
		file("write", "~/.ttw-notes"): "defer",
	}
	verdict(subject) == expected
	not "protect-guard-files" in rules(subject)
}
