package ttw

import data.ttw.lib

# METADATA
# title: allowed-site
# description: This is allowed or granted on this site.
allow contains rego.metadata.rule() if {
	input.kind == "browser"
	_needed_grant
	count(lib.addresses) > 0
	every address in lib.addresses {
		_open_site(address)
	}
	not _on_denied_site
	not _has_denied_scheme
	not _changes_read_only_site
}

_needed_grant := {"read": "read", "act": "act", "navigate": "act"}[input.act]

_needed_grant := "act" if _is_ordinary_submit

_needed_grant := "act" if _is_ordinary_answer

_open_site(address) if lib.on_site(address, data.sites.allow)

_open_site(address) if lib.on_site(address, input.context.sites.allow)

_open_site(address) if _development_site(address)

_open_site(address) if lib.on_site(address, _read_only_sites)

_open_site(address) if _is_blank(address)

_open_site(address) if {
	some origin in input.context.sites[_needed_grant]
	lib.site(origin) == lib.site(address)
}
