package ttw

# METADATA
# title: git-helper
# description: Git runs this to sign a commit or a tag, to check a signature, or for a file of Git LFS.
allow contains rego.metadata.rule() if {
	input.context.box == "outside"
	input.kind == "command"
	some pattern in data.handover.git_helpers
	regex.match(pattern, concat(" ", input.argv))
	not _more_than_a_key
}

# A key's name may have spaces in it, and is one word.
_more_than_a_key if {
	"-bsau" in input.argv
	count(input.argv) != 4
}
