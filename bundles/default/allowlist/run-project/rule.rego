package ttw

import data.ttw.lib
import data.ttw.preset

# METADATA
# title: run-project
# description: The preset allows running the project's own scripts, programs, tests and builds.
# custom:
#   by_path: true
allow contains rego.metadata.rule() if {
	input.kind == "command"
	"runs-project" in preset.effects
	preset.covers_command
	preset.in_workspace
	_is_project_code
	not input.code
	not _runs_outside_code
	not _shows_secret_value
	not _names_guard_settings
}

_is_project_code if "runs-project" in input.effects

_is_project_code if input.script

_is_project_code if lib.foreign_program

_runs_outside_code if {
	input.script
	not lib.within(input.script, input.context.workspaces)
}

_runs_outside_code if {
	lib.foreign_program
	not lib.within(input.program_path, input.context.workspaces)
}
