package ttw

import data.ttw.files
import data.ttw.lib

# METADATA
# title: protect-guard-files
# description: This changes ttw's own policy, settings, records or programs.
# custom:
#   hint: Tell the user what you need changed.
#   protected: true
deny contains rego.metadata.rule() if {
	input.kind == "file"
	input.op in {"write", "delete"}
	_changes_guard
}

_changes_guard if files.guard_own

_changes_guard if {
	input.op == "delete"
	not input.within
	not "path" in object.get(input, "unknown", [])
	lib.within(input.context.ttw_home, [input.path])
}

_changes_guard if {
	"path" in input.unknown
	regex.match(`^\W*TTW_HOME\b`, input.written)
}
