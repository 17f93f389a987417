package ttw

import data.ttw.lib

# METADATA
# title: wipe-work
# description: This throws away uncommitted work across the whole tree, and git cannot bring it back.
# custom:
#   hint: Use `git stash -u`, which keeps a copy, or restore files by name. `git clean -n` shows what would go.
deny contains rego.metadata.rule() if {
	input.kind == "command"
	"wipes-work" in input.effects
	not lib.dry_run
}
