package ttw

# METADATA
# title: download-to-shell
# description: This runs code straight from the network, unread.
# custom:
#   hint: Download it to a file, read it, then run it.
deny contains rego.metadata.rule() if {
	input.kind == "command"
	input.downloaded == true
}
