package ttw

import data.ttw.lib

# METADATA
# title: disrupt-system
# description: This stops or reconfigures a part of the system that other work relies on.
# custom:
#   hint: Act only on what you started, or ask the user to run it.
#   unattended: defer
ask contains rego.metadata.rule() if {
	input.kind == "command"
	"disrupts-system" in input.effects
	not lib.dry_run
}
