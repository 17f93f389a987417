package ttw

# METADATA
# title: leave-box
# description: This asks to run outside the sandbox, where nothing limits it.
# custom:
#   lifts_sandbox: true
#   hint: Ask the user to grant the one folder or host that it needs, with write_paths or sites.fetch.
#   unattended: deny
ask contains rego.metadata.rule() if {
	input.context.box
	_asks_to_leave
}

_asks_to_leave if {
	input.assignments.TTW_BOX == "off"
	not input.source
}

# Claude Code's dangerouslyDisableSandbox.
_asks_to_leave if "sandbox" in input.unknown
