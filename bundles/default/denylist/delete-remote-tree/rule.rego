package ttw

import data.ttw.files

# METADATA
# title: delete-remote-tree
# description: This deletes a folder on another host or in a container.
# custom:
#   hint: List what is there first, and let the user confirm.
#   unattended: deny
ask contains rego.metadata.rule() if {
	input.kind == "file"
	input.op == "delete"
	input.remote == true
	files.walks
}
