package ttw

import data.ttw.lib

# METADATA
# title: protected-branch
# description: This pushes straight to a protected branch.
# custom:
#   hint: Push a branch of your own, and open a pull request.
deny contains rego.metadata.rule() if {
	input.program == "git"
	lib.runs(["git", "push"])
	not lib.dry_run
	_pushes_protected
}

# METADATA
# title: unnamed-branch
# description: This pushes the current branch, which may be a protected one.
# custom:
#   hint: Name the branch, as in `git push origin my-change`.
ask contains rego.metadata.rule() if {
	input.program == "git"
	lib.runs(["git", "push"])
	not lib.dry_run
	_pushes_unnamed
}

_pushes_protected if {
	some branch in _pushed
	some pattern in data.team.protected_branches
	glob.match(pattern, null, branch)
}

_pushes_protected if {
	some flag in ["--all", "--branches", "--mirror"]
	lib.has_flag(flag)
}

_pushes_unnamed if count(_pushed - {"HEAD", "@", ""}) < max({1, count(_pushed)})

_pushes_unnamed if input.unknown_words

# The first operand is the remote; each of the others is [+][source:]destination.
_pushed contains regex.replace(refspec, `^\+?(.*:)?((refs/)?heads/)?`, "") if {
	some i, refspec in input.operands
	i > 0
}
