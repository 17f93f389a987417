package allowlist.read_only_test

import data.ttw_test.rules
import data.ttw_test.verdict

test_catches[subject] if {
	some subject in [
		"git status && ls -la",
		"git log --oneline -5 | head -3",
		"git -C src diff --stat HEAD~2",
		"git -c color.ui=false log",
		"git branch -a --contains HEAD",
		"git config --get user.name",
		"git push --help",
		"git stash drop --help",
		"rm --help",
		"make --version",
		"git clean -nd",
		"/usr/bin/wc -l README.md",
		"LC_ALL=C sort README.md | uniq -c",
		"NODE_ENV=test ls",
		"TARGET_DIR=src; ls $TARGET_DIR",
		"tar tzf release.tgz",
		"git status -v",
	]
	"read-only" in rules(subject)
	verdict(subject) == "allow"
}

test_passes[subject] if {
	some subject, expected in {
		"frobnicate --all": "defer",
		"frobnicate --help": "defer",
		"git frobnicate": "defer",
		"git frobnicate --help": "defer",
		"git gc --version": "defer",
		"pytest --help": "defer",
		"git branch topic": "defer",
		"git config user.name x": "defer",
		"git -c core.fsmonitor=./x status": "defer",
		"git diff --ext-diff": "defer",
		"git grep -Ovim x": "defer",
		"./ls": "defer",
		"/tmp/git status": "defer",
		"PATH=/tmp ls": "defer",
		"LD_PRELOAD=x.so cat README.md": "defer",
		"GIT_PAGER=./x git log": "defer",
		"RIPGREP_CONFIG_PATH=x rg a": "defer",
		"sort --compress-program=./x README.md": "defer",
		"sort --compr=./x README.md": "defer",
		"rg --pre ./x a": "defer",
		"git $what": "defer",
		"date -s tomorrow": "defer",
		"tar xf release.tgz": "defer",
		"tar tf release.tgz --checkpoint-action=exec=./x": "defer",
		"git cat-file --batch": "defer",
		"git -C /srv/app stash show -p": "defer",
		"git -C /srv/app archive HEAD": "defer",
		"git -C /srv/app status -v": "defer",
		"git remote show https://other.example/r": "defer",
		"rg -t sh TOKEN": "defer",
	}
	verdict(subject) == expected
}
