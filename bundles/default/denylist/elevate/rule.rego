package ttw

import data.ttw.lib

# METADATA
# title: elevate
# description: This runs as another user, usually root.
# custom:
#   hint: Do it without those rights, or ask the user to run it.
#   unattended: defer
ask contains rego.metadata.rule() if {
	input.kind == "command"
	"elevates" in input.effects
	not lib.asks_for_help
}
