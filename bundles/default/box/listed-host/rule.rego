package ttw

import data.ttw.lib

# METADATA
# title: listed-host
# description: The host is a package registry, or is listed under sites.fetch.
allow contains rego.metadata.rule() if {
	input.kind == "fetch"
	input.cause == "proxy"
	_is_listed_host
}

_is_listed_host if lib.on_site(input.url, data.ttw.limits.fetch)

_is_listed_host if input.registry
