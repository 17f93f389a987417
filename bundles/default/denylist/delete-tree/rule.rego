package ttw

import data.ttw.lib

# METADATA
# title: delete-tree
# description: >-
#   This deletes the home folder, the workspace, its git history, or a folder outside the workspace and temp.
# custom:
#   hint: Delete the folders that you mean by name, inside the workspace, or ask the user to do it.
deny contains rego.metadata.rule() if {
	input.kind == "file"
	input.op == "delete"
	input.recursive == true
	not input.remote
	not _target_unknown
	_irreplaceable
}

_irreplaceable if {
	not lib.in_workspace
	not lib.in_temp
}

_irreplaceable if {
	some root in array.flatten([input.context.home, input.context.workspaces, input.context.temp])
	lib.within(root, [input.path])
}

_irreplaceable if {
	lib.in_workspace
	regex.match(`(?i)/\.git(/objects|/refs)?$`, input.path)
}

# `rm -rf *` empties the workspace just as `rm -rf .` would.
_irreplaceable if {
	regex.match(`(^|/)\*+/?$`, input.written)
	regex.replace(input.path, `/[^/]*$`, "") in input.context.workspaces
}
