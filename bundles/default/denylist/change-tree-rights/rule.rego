package ttw

import data.ttw.lib

# METADATA
# title: change-tree-rights
# description: This changes the mode or owner of a whole tree outside the workspace and temp, which is hard to undo.
# custom:
#   hint: Change only the files that need it, by name.
#   unattended: defer
ask contains rego.metadata.rule() if {
	input.kind == "file"
	input.cause == "attributes"
	input.recursive == true
	not lib.in_workspace
	not lib.in_temp
}
