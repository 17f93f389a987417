package ttw

import data.ttw.lib

# METADATA
# title: allowed-site
# description: This is allowed or granted on this site.
allow contains rego.metadata.rule() if {
	input.kind == "browser"
	input.act in {"read", "act", "navigate"}
	count(lib.addresses) > 0
	every address in lib.addresses {
		_open_site(address)
	}
	not _on_denied_site
	not _has_denied_scheme
}

_open_site(address) if lib.on_site(address, data.sites.allow)

_open_site(address) if lib.on_site(address, input.context.sites.allow)

_open_site(address) if _development_site(address)

_open_site(address) if _is_blank(address)

_open_site(address) if {
	some origin in input.context.sites[{"read": "read", "act": "act", "navigate": "act"}[input.act]]
	lib.site(origin) == lib.site(address)
}
