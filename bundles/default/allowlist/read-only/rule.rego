package ttw

import data.ttw.preset

# METADATA
# title: read-only
# description: This only reads.
allow contains rego.metadata.rule() if {
	input.kind == "command"
	preset.command_effects == {"read-only"}
	"read-only" in preset.effects
	not "subcommand" in object.get(input, "unknown", [])
	not input.code
	not _shows_secret_value
}
