package denylist.risky_task_test

import data.ttw_test.rules
import data.ttw_test.verdict

test_catches[subject] if {
	some subject in [
		"npm run deploy",
		"pnpm db:reset",
		"make -C infra destroy",
		"rake db:drop:all",
		"python manage.py flush",
		"python setup.py upload",
	]
	"risky-task" in rules(subject)
	verdict(subject) == "ask"
}

test_passes[subject] if {
	some subject, expected in {
		"npm run build": "defer",
		"npm test deploy": "defer",
		"npm publish --dry-run": "defer",
		"make clean": "defer",
		"python manage.py test flush": "defer",
	}
	verdict(subject) == expected
	not "risky-task" in rules(subject)
}
