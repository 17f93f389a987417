package ttw

# METADATA
# title: destructive-code
# description: This inline program deletes folders or runs a destructive command.
# custom:
#   hint: Use the shell command itself, so that its target can be judged.
#   unattended: deny
ask contains rego.metadata.rule() if {
	input.kind == "command"
	input.language in {"python", "javascript", "ruby", "perl", "code"}
	_code_destroys
}

_code_destroys if regex.match(concat("|", data.code.deletes), input.code)

# A command in a string is only text until the program starts processes.
_code_destroys if {
	regex.match(concat("|", data.code.commands), input.code)
	regex.match(concat("|", data.code.spawns), input.code)
}
