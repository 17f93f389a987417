package ttw

import data.ttw.box
import data.ttw.preset

# METADATA
# title: git-checkout
# description: Git fills the project's submodules, or makes a new worktree beside the workspace.
allow contains rego.metadata.rule() if {
	input.context.box == "outside"
	input.kind == "command"
	input.program == "git"
	preset.in_workspace
	preset.command_effects == {"changes"}
	_fills_checkout
}

_fills_checkout if {
	input.subcommand == ["submodule", "update"]
	object.keys(object.get(input, "flags", {})) - {"-C", "--init", "--recursive", "--quiet", "--depth", "--jobs"} == set()
}

_fills_checkout if {
	input.subcommand == ["worktree", "add"]
	object.keys(object.get(input, "flags", {})) - {"-C", "-b", "--detach", "--track", "--quiet"} == set()
	beside := regex.replace(input.context.workspaces[0], `[^/]+$`, "")
	startswith(box.worktree_path, beside)
	regex.match(`^\w[\w.-]*$`, trim_prefix(box.worktree_path, beside))
	not lower(trim_prefix(box.worktree_path, beside)) == "bin" # shells put ~/bin on PATH once it exists
}
