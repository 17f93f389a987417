package read_paths.secret_file_test

import data.ttw_test.file
import data.ttw_test.rules_in
import data.ttw_test.verdict_in

context := {"secret_paths": ["*.sqlite", "~/vault", "/srv/keys/*"]}

test_catches[subject] if {
	some subject in [
		"cat .env",
		"cat .e*",
		"cat < .env",
		"cat .ENV",
		"grep -r TOKEN .env",
		`cat "$dir/.env"`,
		"tail config/.env.production",
		"base64 ~/.ssh/id_rsa",
		"cp .env /tmp/x",
		"mv ~/.aws/credentials .",
		"ln -s ~/.ssh/id_rsa key",
		"cp -r ~/.ssh /tmp/x",
		"cp -r ~/.aws /tmp/x",
		"nano .env",
		"tar czf /tmp/x.tgz ~/.ssh",
		"dd if=.env",
		"git show HEAD:.env",
		"git add .env",
		"find . -name '.env*' -exec cat {} +",
		"cat /srv/deploy/.ssh/work",
		file("read", "tls/server.key"),
		file("read", "data/users.sqlite"),
		file("read", "~/vault/a/b"),
		file("read", "/srv/keys/a"),
		object.union(file("read", "settings"), {"named": "/home/user/project/.env"}),
		"git diff --stat --binary /dev/null .env",
		"git log --cc -- .env",
		"cat /etc/rancher/k3s/k3s.yaml",
	]
	"secret-file" in rules_in(context, subject)
	verdict_in(context, subject) == "deny"
}

test_passes[subject] if {
	some subject, expected in {
		"cat .env.example": "allow",
		"cat tls/cert.pem src/environment.ts": "allow",
		"echo cat .env": "allow",
		"grep .env README.md": "allow",
		"git log -- .env": "allow",
		object.union(file("read", "tools/.env"), {"is_dir": true}): "allow",
		"cat ~/.ssh/id_rsa.pub": "defer",
		"source .env && frobnicate": "defer",
		"ssh -i ~/.ssh/id_rsa host": "defer",
		"git rm --cached .env": "defer",
		"grep -r BEGIN ~/.ssh": "ask",
	}
	verdict_in(context, subject) == expected
	not "secret-file" in rules_in(context, subject)
}
