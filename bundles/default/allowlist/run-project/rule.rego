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
	not input.context.box == "outside" # there, the sandbox would not hold what an agent has written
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

# A tool's operands and settings are code too: `go run /tmp/x.go`, `jest --config ../other/jest.js`.
_runs_outside_code if {
	"runs-project" in input.effects
	not input.script
	some i, word in input.argv
	i > 0
	value := regex.replace(word, `^(-{0,2}[\w.-]+=)+|^-[a-zA-Z]\b`, "")
	_leads_outside(value)
	not _is_temp_output(_flag_of(word, input.argv[i - 1]), value)
}

_flag_of(word, before) := split(word, "=")[0] if {
	startswith(word, "-")
} else := before

_is_temp_output(flag, path) if {
	regex.match(data.routine.output_flag, flag)
	lib.within(path, input.context.temp)
	not contains(path, "..")
}

_leads_outside(word) if {
	regex.match(`^[/~]`, word)
	not lib.within(word, input.context.workspaces)
	not word in data.paths.streams
	not _is_toolchain(word)
}

_leads_outside(word) if {
	steps := count([part | some part in split(word, "/"); part == ".."])
	steps > 0
	not _stays_inside(word, steps)
}

_leads_outside(word) if {
	regex.match(`^https?://`, word)
	not regex.match(`^https?://(localhost|127\.0\.0\.1)(:\d+)?(/|$)`, word)
}

# An installed program, or a folder of headers or libraries. A script or a file of settings there is not.
_is_toolchain(word) if {
	regex.match(`^(/usr(/local)?|/opt/homebrew)?/(s?bin|include|lib(64)?)(/|$)`, word)
	not regex.match(`\.[a-z]+$`, word)
}

_stays_inside(word, steps) if {
	not regex.match(`^[/~]`, word)
	parts := split(input.dir, "/")
	lib.within(concat("/", array.slice(parts, 0, count(parts) - steps)), input.context.workspaces)
}
