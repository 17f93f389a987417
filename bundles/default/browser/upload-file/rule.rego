package ttw

# METADATA
# title: upload-file
# description: This hands a local file to the page, which may send it to its site.
# custom:
#   hint: Tell the user which file goes to which site.
#   unattended: defer
ask contains rego.metadata.rule() if {
	input.kind == "browser"
	input.act == "upload"
}
