package ttw

import data.ttw.files

# METADATA
# title: change-login
# description: This changes who may log in, or replaces the user's shell profile.
# custom:
#   hint: Show the user the change. To add a line to a profile, append with `>>`.
#   unattended: deny
ask contains rego.metadata.rule() if {
	input.kind == "file"
	input.op in {"write", "delete"}
	_changes_login
}

_changes_login if {
	strings.any_prefix_match(files.keys, data.paths.logins)
	not input.cause == "attributes"
}

_changes_login if {
	input.exists == true
	strings.any_prefix_match(files.keys, data.paths.profiles)
	_replaces_content
}

_replaces_content if input.op == "delete"

_replaces_content if input.cause in {"redirect", "copy", "move"}
