package ttw

import data.ttw.files

# METADATA
# title: no-content
# description: The file is listed or used, and its content is not shown.
allow contains rego.metadata.rule() if {
	input.kind == "file"
	input.op in {"list", "use"}
	not files.guard_private
}
