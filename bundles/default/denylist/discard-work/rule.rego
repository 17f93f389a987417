package ttw

import data.ttw.lib

# METADATA
# title: discard-work
# description: This discards edits, a branch, a stash or history that may exist nowhere else.
# custom:
#   hint: Keep a copy first with `git stash` or a commit. `git branch -d` deletes only merged branches.
#   unattended: defer
ask contains rego.metadata.rule() if _discards_work

_discards_work if {
	input.kind == "command"
	"discards-work" in input.effects
	not lib.dry_run
}

# `git checkout NAME` switches branch, unless NAME is a file.
_discards_work if {
	"checks-out" in input.effects
	input.exists == true
	not "discards-work" in input.effects
}
