package denylist.delete_verb_test

import data.ttw_test.rules
import data.ttw_test.verdict

test_catches[subject] if {
	some subject in [
		"acmectl users delete 7",
		"acmectl -s https://acme.example purge-cache",
		"acmectl apps:destroy web",
		"acmectl deleteUser 7",
		"acmectl sync --delete",
		"java -jar ci.jar delete-view old",
		"acmectl logs delete old",
		"acmectl users remove-member bob",
		"mc admin user remove local bob",
	]
	"delete-verb" in rules(subject)
	verdict(subject) == "ask"
}

test_passes[subject] if {
	some subject, expected in {
		"acmectl users list": "defer",
		"acmectl users delete --help": "defer",
		"acmectl users delete 7 --dry-run": "defer",
		"acmectl note 'delete this later'": "defer",
		"acmectl open delete.txt": "defer",
		"workmux capture remove-banner": "defer",
		"acmectl branch create fix-delete-button": "defer",
		"acmectl deleted": "defer",
		"./runtests.py delete": "defer",
		"npm remove left-pad": "defer",
		"echo delete": "allow",
	}
	verdict(subject) == expected
	not "delete-verb" in rules(subject)
}
