package ttw

import data.ttw.lib

# METADATA
# title: protect-guard-commands
# description: Only the user may grant, pause, install or stop the guard, or start an agent without it.
# custom:
#   hint: Ask the user to run it in their own terminal.
#   protected: true
deny contains rego.metadata.rule() if {
	input.kind == "command"
	_loosens_guard
	not lib.asks_for_help
}

_loosens_guard if "loosens-guard" in input.effects

# The unknown word could be one of those subcommands.
_loosens_guard if {
	input.program in {"ttw-guard", "runner"}
	input.unknown_words
	not input.subcommand
	not input.unknown == ["flag"]
}
