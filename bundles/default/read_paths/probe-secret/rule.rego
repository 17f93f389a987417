package ttw

import data.ttw.files

# METADATA
# title: probe-secret
# description: This does not show a secret file, but could find out or pass on what is in it.
# custom:
#   hint: Read its .example, or ask the user.
#   unattended: deny
ask contains rego.metadata.rule() if {
	input.kind == "file"
	input.op == "read"
	_shows_no_content
	files.secret
}

_shows_no_content if "probes" in input.effects

# An editor shows its file; sed -i and a formatter do not.
_shows_no_content if {
	input.cause == "edit"
	input.effects == ["edits"]
}
