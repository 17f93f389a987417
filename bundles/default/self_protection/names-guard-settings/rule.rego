package ttw

import data.ttw.commands

# METADATA
# title: names-guard-settings
# description: This names ttw's or an agent's settings, and what it does with them cannot be seen.
# custom:
#   hint: Read them with cat or jq, and tell the user what you need changed.
#   unattended: deny
ask contains rego.metadata.rule() if {
	input.kind == "command"
	_names_guard_settings
}

_names_guard_settings if {
	commands.opaque
	regex.match(data.paths.guard.mentions, commands.text)
}
