package ttw

import data.ttw.lib

# METADATA
# title: protect-guard-pages
# description: >-
#   An extension's pages are closed to the agent: ttw's own hold the approvals.
# custom:
#   hint: Leave approvals and settings to the user.
#   protected: true
deny contains rego.metadata.rule() if {
	input.kind == "browser"
	some address in lib.addresses
	regex.match(`(?i)^(blob:)?chrome-extension:`, address)
}
