package ttw

import data.ttw.preset

# METADATA
# title: edit-command
# description: The preset allows commands that only change files in the workspace.
allow contains rego.metadata.rule() if {
	input.kind == "command"
	"edits" in input.effects
	preset.covers_command
	preset.in_workspace
	not input.code
	not _shows_secret_value
}
