package ttw

import data.ttw.lib

# METADATA
# title: publish
# description: This publishes or deploys something, which cannot be taken back.
# custom:
#   hint: Try it with --dry-run, or leave the release to the user.
#   unattended: deny
ask contains rego.metadata.rule() if {
	input.kind == "command"
	"publishes" in input.effects
	not lib.dry_run
}
