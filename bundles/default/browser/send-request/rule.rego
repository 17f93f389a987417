package ttw

# METADATA
# title: send-request
# description: The page would send this in the user's name.
# custom:
#   hint: Say what would be sent, and let the user confirm.
#   unattended: defer
ask contains rego.metadata.rule() if {
	input.kind == "browser"
	input.act == "send"
	not _on_development_site
	not _quiet_request
	not _allowed_request
}
