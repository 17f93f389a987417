# An ask or deny of files also holds for the delete or move of a folder that holds them, and for a copy onto it.
package ttw

import data.ttw.lib

findings contains _finding("deny", rule) if {
	_action_changes_folder

	# regal ignore:with-outside-test-context
	some rule in data.ttw.deny with lib.looks_inside as true
}

findings contains _finding(_ask_verdict(rule), rule) if {
	_action_changes_folder

	# regal ignore:with-outside-test-context
	some rule in data.ttw.ask with lib.looks_inside as true
}

_action_changes_folder if {
	input.op == "delete"
	true in {object.get(input, "recursive", false), object.get(input, "within", false)}
	not _lost_behind_name
}

_action_changes_folder if {
	input.op == "write"
	input.recursive
	input.cause in {"copy", "move"}
}
