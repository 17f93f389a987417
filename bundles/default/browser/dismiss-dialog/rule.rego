package ttw

# METADATA
# title: dismiss-dialog
# description: Dismissing a dialog, or closing an alert, agrees to nothing.
allow contains rego.metadata.rule() if {
	input.kind == "browser"
	input.act == "dialog"
	_declines_dialog
	not _on_denied_site
	not _has_denied_scheme
}

_declines_dialog if input.answer == "dismiss"

_declines_dialog if input.dialog == "alert"
