package ttw

import data.ttw.files
import data.ttw.lib

# METADATA
# title: delete-system-file
# description: This deletes a file of the system or of an installed program.
# custom:
#   hint: Keep a copy, or use the package manager.
#   unattended: defer
ask contains rego.metadata.rule() if {
	input.kind == "file"
	input.op == "delete"
	strings.any_prefix_match(files.keys, data.paths.system)
	not lib.in_workspace
	not lib.in_temp
	not input.cause == "move"
}
