package ttw

import data.ttw.lib

# METADATA
# title: destroy-local
# description: This deletes data on this machine that is not in the workspace, such as volumes or a local database.
# custom:
#   hint: List what would go and delete it by name, or back it up first.
#   unattended: defer
ask contains rego.metadata.rule() if {
	input.kind == "command"
	"destroys-local" in input.effects
	not lib.dry_run
}
