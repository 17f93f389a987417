package ttw

import data.ttw.commands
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
	"word" in input.unknown
	not input.effects
}

# These would give the agent's hook another policy, mode or workspace, or hide the hook.
_loosens_guard if {
	input.program in {"claude", "codex", "gemini"}
	some name, _ in input.assignments
	regex.match(`^(TTW_.*|CLAUDE_CONFIG_DIR|CODEX_HOME)$`, name)
}

# Typed into a terminal by another program, a command could also answer its own question.
_loosens_guard if {
	commands.opaque
	regex.match(
		`\b(ttw-guard['", ]+(trust|allow-once|pause|install|uninstall|serve|stop)|runner['", ]+approve)\b`,
		commands.text,
	)
}
