package ttw

# METADATA
# title: submit-form
# description: Submitting or resetting a form, or leaving a page with unsaved changes, acts in the user's name.
# custom:
#   hint: Fill the form in, and let the user confirm.
#   unattended: defer
ask contains rego.metadata.rule() if {
	input.kind == "browser"
	input.act in {"submit", "reset", "dialog"}
	not _on_development_site
	not _is_ordinary_submit
	not _is_ordinary_answer
	not _declines_dialog
}

# A GET form is no more than a link. If its script sends something after all, that is judged as a send.
_is_ordinary_submit if {
	input.act == "submit"
	input.method in {"GET", "DIALOG"}
	not input.unwatched
}

# What is asked about is the request that the answer sets off, whatever its method.
_is_ordinary_answer if {
	input.act == "dialog"
	input.dialog in {"confirm", "prompt"}
	input.answer == "accept"
}
