package ttw

import data.ttw.lib

# METADATA
# title: discard-work
# description: This discards edits, a branch, a stash or history that may exist nowhere else.
# custom:
#   hint: Keep a copy first with `git stash` or a commit. `git branch -d` deletes only merged branches.
#   unattended: defer
ask contains rego.metadata.rule() if {
	input.kind == "command"
	"discards-work" in input.effects
	not lib.dry_run
}
