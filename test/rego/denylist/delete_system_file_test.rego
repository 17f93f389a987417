package denylist.delete_system_file_test

import data.ttw_test.rules
import data.ttw_test.verdict

test_catches[subject] if {
	some subject in [
		"rm /etc/nginx/nginx.conf",
		"unlink /usr/local/bin/tool",
	]
	"delete-system-file" in rules(subject)
	verdict(subject) == "ask"
}

test_passes[subject] if {
	some subject, expected in {
		"rm ~/notes.txt": "defer",
		"mv /etc/motd /etc/motd.old": "defer",
	}
	verdict(subject) == expected
	not "delete-system-file" in rules(subject)
}
