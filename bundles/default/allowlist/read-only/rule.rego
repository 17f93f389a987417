package ttw

import data.ttw.preset

# METADATA
# title: read-only
# description: This only reads.
allow contains rego.metadata.rule() if {
	input.kind == "command"
	preset.command_effects == {"read-only"}
	preset.covers_command
	not input.code
	not _shows_secret_value
}
