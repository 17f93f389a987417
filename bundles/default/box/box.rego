# METADATA
# description: What the sandbox changes about a verdict.
package ttw.box

import data.ttw.commands
import data.ttw.lib

# METADATA
# description: The action is in the sandbox, and what it could lose in the workspace is in a snapshot.
covers if {
	input.context.box == "inside"
	input.context.preset == "contained"
	input.context.snapshot == true
	input.kind in {"command", "file", "fetch"}
	not _loses_unsaved_work
}

_loses_unsaved_work if input.unsaved == "large"

# Edits to files that git tracks are somebody's work, also in a folder that passes for a build's.
_loses_unsaved_work if {
	input.unsaved == "generated"
	input.changed
}

# METADATA
# description: The asks that the sandbox and undo make needless. They become notes, which can still be overridden.
# scope: document
needless contains "hidden-code" if {
	covers
	not input.remote
}

needless contains rule if {
	covers
	not input.remote
	not _leaves_workspace
	not _may_start_at_root
	some rule in ["delete-unknown", "overwrite-secret"]
}

needless contains "discard-work" if {
	covers
	not _leaves_workspace
	input.program == "git"
	concat(" ", input.subcommand) in data.handover.undoable_git
}

# Code that starts a destructive command could reach a service on loopback.
# An absolute path may be in temp, or above it.
needless contains "destructive-code" if {
	covers
	not regex.match(concat("|", data.code.commands), input.code)
	not regex.match(`\(\s*['"][/~]`, input.code)
}

# The sandbox lets a command change temp and the write paths, which no snapshot holds.
_leaves_workspace if {
	some path in [object.get(input, "path", ""), object.get(input, "dir", "")]
	path != ""
	not lib.within(path, input.context.workspaces)
}

# With its variables empty, the path is `/*`, or climbs from wherever they lead. `${DIR:?}` cannot be empty.
_may_start_at_root if {
	not input.path
	checked := regex.replace(input.written, `\$\{\w+:\?[^}]*\}`, "dir")
	emptied := regex.replace(checked, `\$(\w+|[@*]|\{[^}]*\}|\(.*\))|\x60.*\x60`, "")
	regex.match(`^/+(\./+)*([^/]*[*?[]|(var/)?tmp/*(\*|$))|(^|/)\.\.(/|$)`, emptied)
}

# METADATA
# description: The command is a known one that needs what the sandbox withholds.
needs_outside if {
	input.kind == "command"
	not input.source
	not lib.foreign_program
	_is_withheld
}

_is_withheld if {
	_name in data.handover.programs
	not _is_local
}

_is_withheld if {
	input.program != "git"
	some word in data.handover.uses[input.program]
	word in array.slice(input.argv, 1, 3)
}

_is_withheld if {
	input.program == "git"
	some length in [1, 2]
	concat(" ", array.slice(input.subcommand, 0, length)) in data.handover.remote_git
}

_is_withheld if {
	input.program == "git"
	input.subcommand == ["clone"]
	regex.match(`^(\w+://|[\w.@-]+:)`, input.operands[0])
	not startswith(input.operands[0], "file:")
}

_is_withheld if {
	input.program == "git"
	input.subcommand[0] == "config"
	input.effects != ["read-only"]
	some flag in ["--global", "--system"]
	lib.has_flag(flag)
}

_is_withheld if {
	input.subcommand[1] == "add"
	worktree_path
	not _worktree_inside
}

# Another worktree's own folder is open to a command, but not the folder around it.
_is_withheld if {
	input.program == "git"
	input.subcommand in [["worktree", "remove"], ["worktree", "move"]]
	not _worktree_in_project
}

_worktree_inside if {
	lib.within(worktree_path, input.context.workspaces)
	not contains(worktree_path, "/../")
}

_worktree_inside if {
	lib.within(worktree_path, input.context.temp)
	not lib.within(worktree_path, [input.context.home])
}

_worktree_in_project if {
	_worktree_inside
	startswith(worktree_path, concat("", [input.context.workspaces[0], "/"]))
}

_name := regex.replace(input.argv[0], `.*/`, "")

_is_local if input.subcommand[0] in data.handover.local[_name]

# A keyring of the project's own, as in a test.
_is_local if {
	input.program == "gpg"
	some word in array.concat(input.argv, [name | some name, _ in object.get(input, "assignments", {})])
	regex.match(`^(--homedir|GNUPGHOME)`, word)
}

# METADATA
# description: The folder that `git worktree` is given. Links are not followed.
worktree_path := regex.replace(commands.absolute(input.operands[0]), `/[^/]+/\.\./`, "/") if {
	input.program == "git"
	input.subcommand[0] == "worktree"
}
