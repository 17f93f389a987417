package ttw

import data.ttw.files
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
	not input.remote
	_deletes_whole_tree
	_irreplaceable
}

_deletes_whole_tree if {
	input.recursive == true
	not _target_unknown
}

# In the workspace or temp, a find with no name may well pick by age or size; that asks.
_deletes_whole_tree if {
	input.within == true
	not input.includes
	not input.unknown
	not input.path in _roots
}

_irreplaceable if {
	not lib.in_workspace
	not lib.in_temp
	not input.cause == "move"
}

_irreplaceable if {
	some root in (_roots | {input.context.home})
	lib.within(root, [input.path])
}

_irreplaceable if {
	lib.in_workspace
	regex.match(`(?i)/\.git(/objects|/refs)?$`, input.path)
}

# `rm -rf *` empties the workspace just as `rm -rf .` would.
_irreplaceable if {
	files.all_of_workspace
	not input.cause == "move"
}

_roots contains folder if some folder in input.context.workspaces

_roots contains folder if some folder in input.context.temp
