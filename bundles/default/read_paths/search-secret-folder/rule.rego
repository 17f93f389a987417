package ttw

import data.ttw.files

# METADATA
# title: search-secret-folder
# description: This reads everything under a folder that holds keys or credentials.
# custom:
#   hint: Start from the project, or from the one folder that you need.
#   unattended: deny
ask contains rego.metadata.rule() if {
	input.kind == "file"
	input.op == "read"
	files.spans_secret_folder
}

_searches_secret_folder if {
	files.search
	files.spans_secret_folder
}
