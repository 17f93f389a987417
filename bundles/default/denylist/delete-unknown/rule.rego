package ttw

import data.ttw.lib

# METADATA
# title: delete-unknown
# description: This deletes folders whose names are only known when it runs.
# custom:
#   hint: List them first, then delete them by name.
#   unattended: deny
ask contains rego.metadata.rule() if {
	input.kind == "file"
	input.op == "delete"
	_deletes_unknown_tree
}

_target_unknown if "path" in input.unknown

_target_unknown if input.within

_deletes_unknown_tree if {
	input.recursive
	_target_unknown
	not _clears_caches
}

# What find picks outside the workspace and temp is not ours to lose.
_deletes_unknown_tree if {
	input.within
	not lib.in_workspace
	not lib.in_temp
}

_deletes_unknown_tree if {
	input.within
	not input.includes
	input.path in input.context.workspaces
}

_clears_caches if {
	input.within
	not input.unknown
	every name in input.includes {
		name in data.destruction.caches
	}
}
