package ttw

import data.ttw.preset

# METADATA
# title: routine-command
# description: The preset allows everyday work on branches, stashes and known remotes, and curl's plain requests.
allow contains rego.metadata.rule() if {
	input.kind == "command"
	data.routine.commands[input.program]
	"runs-project" in preset.effects
	preset.in_workspace
	preset.command_effects - {"read-only", "edits", "runs-project", "changes", "downloads"} == set()
	program := data.routine.commands[input.program]
	some names, use in program.uses
	_is_use(names)
	permitted := {flag | some flag in array.concat(program.flags, object.get(use, "flags", []))}
	object.keys(object.get(input, "flags", {})) - permitted == set()
	_operands_fit(use)
	not input.unknown
	not _names_secret_variable
}

_is_use(names) if concat(" ", object.get(input, "subcommand", [])) in split(names, "|")

_operands_fit(use) if {
	every i, operand in object.get(input, "operands", []) {
		regex.match(sprintf(`^(%s)$`, [_operand_pattern(use, i)]), operand)
	}
}

_operand_pattern(use, i) := use.first if {
	i == 0
} else := use.operands

_names_secret_variable if {
	some name in input.variables
	_may_be_secret(name)
}
