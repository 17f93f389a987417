package ttw

import data.ttw.files

# METADATA
# title: project-policy
# description: This edits the project's ttw policy, which then has to be trusted again.
# custom:
#   hint: Show the user the change that you propose.
#   unattended: deny
ask contains rego.metadata.rule() if {
	input.kind == "file"
	input.op in {"write", "delete"}
	files.has_part(["/.ttw/"])
	not files.guard_own
}
