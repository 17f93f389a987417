package ttw

import data.ttw.files
import data.ttw.lib
import data.ttw.preset

# METADATA
# title: edit-file
# description: The preset allows changing named files in the workspace.
allow contains rego.metadata.rule() if {
	input.kind == "file"
	input.op in {"write", "delete"}
	"edits" in preset.effects
	lib.in_workspace
	not input.remote
	not _beyond_editing
}

_beyond_editing if {
	input.op == "delete"
	input.recursive
	not input.cause == "move"
}

_beyond_editing if input.within

# A formatter may be given the whole workspace; nothing else may.
_beyond_editing if {
	input.path in input.context.workspaces
	not input.cause == "edit"
}

# It would make its folder a bare repository, whose settings a read-only git command obeys.
_beyond_editing if regex.match(`(?i)/HEAD$`, input.path)

_beyond_editing if files.secret

_beyond_editing if files.guard_own

_beyond_editing if files.hook_settings

# Only the part below the workspace counts: a worktree may itself lie under .claude.
_beyond_editing if {
	some path in lib.paths
	root := max({folder | some folder in input.context.workspaces; lib.within(path, [folder])})
	inside := lower(lib.as_folder(trim_prefix(path, root)))
	some part in data.paths.autorun
	contains(inside, part)
}
