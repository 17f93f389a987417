package ttw

import data.ttw.commands
import data.ttw.files

# METADATA
# title: secret-in-code
# description: This inline program opens a secret file.
# custom:
#   hint: Let the program take the value from its environment, or ask the user.
#   unattended: deny
ask contains rego.metadata.rule() if {
	input.kind == "command"
	input.language in {"python", "javascript", "ruby", "perl", "code"}
	some match in regex.find_all_string_submatch_n(data.code.opens, input.code, -1)
	files.secret_path(commands.absolute(match[1]))
}
