package ttw

import data.ttw.lib

# METADATA
# title: allowed-request
# description: This request is listed under requests.allow.
allow contains rego.metadata.rule() if {
	input.kind == "browser"
	input.act == "send"
	_allowed_request
	not _on_denied_site
	not _has_denied_scheme
	not _changes_read_only_site
}

_allowed_request if {
	some line in input.context.requests.allow
	lib.is_request(line)
}
