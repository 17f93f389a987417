package read_paths.read_path_test

import data.ttw_test.file
import data.ttw_test.rules_in
import data.ttw_test.verdict_in

context := {"read_paths": ["~/reference"]}

test_catches[subject] if {
	some subject in [
		"cat README.md",
		"cat .env.example",
		"head /tmp/build.log /etc/hosts /proc/cpuinfo",
		"cat /etc/ssl/certs/root.pem",
		"grep -rn TODO src",
		"grep -r TODO --include='*.go' .",
		"grep -r TODO --exclude='.env*' .",
		"rg TODO",
		file("read", "~/reference/api.md"),
		file("read", "deploy/id_rsa.pub"),
		file("read", ".env/lib/site.py"),
	]
	"read-path" in rules_in(context, subject)
	verdict_in(context, subject) == "allow"
}

test_passes[subject] if {
	some subject, expected in {
		"cat ~/notes.txt": "defer",
		"git -C ~/other log -p": "defer",
		"cd ~/other && git diff": "defer",
		"git -C ~/other log --oneline": "allow",
		"git -C ~/other diff --stat": "allow",
		"cat ../project-two/README.md": "defer",
		`cat "$file"`: "defer",
		"cat .npmrc": "defer",
		file("read", "~/reference-two/api.md"): "defer",
		"cat .env": "deny",
	}
	verdict_in(context, subject) == expected
}
