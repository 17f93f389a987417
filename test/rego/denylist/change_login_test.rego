package denylist.change_login_test

import data.ttw_test.file
import data.ttw_test.rules
import data.ttw_test.verdict

test_catches[subject] if {
	some subject in [
		"cat key.pub >> ~/.ssh/authorized_keys",
		"sed -i /nobody/d /etc/passwd",
		object.union(file("write", "~/.bashrc"), {"exists": true, "cause": "redirect"}),
		object.union(file("delete", "~/.zshrc"), {"exists": true}),
	]
	"change-login" in rules(subject)
	verdict(subject) == "ask"
}

test_passes[subject] if {
	some subject, expected in {
		"cat /etc/passwd": "allow",
		"chmod 600 ~/.ssh/authorized_keys": "defer",
		object.union(file("write", "~/.bashrc"), {"exists": true, "cause": "append"}): "defer",
	}
	verdict(subject) == expected
	not "change-login" in rules(subject)
}
