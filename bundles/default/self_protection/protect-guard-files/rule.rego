package ttw

import data.ttw.commands
import data.ttw.files
import data.ttw.lib
import data.ttw.preset

# METADATA
# title: protect-guard-files
# description: This changes ttw's own policy, settings, records or programs.
# custom:
#   hint: Tell the user what you need changed.
#   protected: true
deny contains rego.metadata.rule() if _changes_guard

_changes_guard if {
	input.kind == "file"
	files.changes
	files.guard_own
}

_changes_guard if {
	input.op == "delete"
	not _target_unknown
	some own in array.concat([input.context.ttw_home], object.get(input.context, "ttw_links", []))
	lib.within(own, [input.path])
}

_changes_guard if {
	"path" in input.unknown
	files.changes
	regex.match(`^\W*TTW_HOME\b`, input.written)
}

# Tools such as tar and git change the folder where they run without naming a file.
_changes_guard if {
	input.kind == "command"
	startswith(input.dir, input.context.ttw_home)
	lib.within(input.dir, [input.context.ttw_home])
	not preset.command_effects == {"read-only"}
	not preset.command_effects == {"edits"}
}

_changes_guard if {
	input.kind == "command"
	commands.opaque
	some word in input.argv
	contains(word, input.context.ttw_home)
	lib.within(regex.replace(word, `^[^/]*=`, ""), [input.context.ttw_home])
}
