package ttw

import data.ttw.files

# METADATA
# title: protect-hook-settings
# description: This changes an agent's hook settings, which could switch the guard off.
# custom:
#   hint: Tell the user what you need changed.
#   protected: true
deny contains rego.metadata.rule() if {
	input.kind == "file"
	files.changes
	files.hook_settings
}
