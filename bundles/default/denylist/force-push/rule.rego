package ttw

import data.ttw.lib

# METADATA
# title: force-push
# description: A force push overwrites the remote's history, with any commits that others have pushed.
# custom:
#   hint: Use `git push --force-with-lease`.
deny contains rego.metadata.rule() if {
	input.kind == "command"
	"force-pushes" in input.effects
	not lib.dry_run
}
