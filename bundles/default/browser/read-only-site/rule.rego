package ttw

import data.ttw.lib

# METADATA
# title: read-only-site
# description: This site is for browsing and reading only, so nothing that could change it is sent.
# custom:
#   hint: Ask the user to do this themselves.
deny contains rego.metadata.rule() if {
	input.kind == "browser"
	_changes_read_only_site
}

_changes_read_only_site if {
	_may_change_site
	lib.touches_site(_read_only_sites)
}

_may_change_site if input.act in {"upload", "evaluate", "mock"}

_may_change_site if {
	input.act == "submit"
	not _is_ordinary_submit
}

_may_change_site if {
	input.act == "send"
	not _harmless_request
}

# What a click sends could not be stopped.
_may_change_site if {
	input.act == "act"
	input.unwatched
}

_read_only_sites := array.concat(data.sites.read_only, object.get(input.context, ["sites", "read_only"], []))
