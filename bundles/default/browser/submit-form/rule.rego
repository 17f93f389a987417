package ttw

# METADATA
# title: submit-form
# description: Submitting or resetting a form, or answering a dialog, acts in the user's name.
# custom:
#   hint: Fill the form in, and let the user confirm.
#   unattended: defer
ask contains rego.metadata.rule() if {
	input.kind == "browser"
	input.act in {"submit", "reset", "dialog"}
	not _on_development_site
}
