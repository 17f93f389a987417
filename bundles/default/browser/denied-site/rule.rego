package ttw

import data.ttw.lib

# METADATA
# title: denied-site
# description: This site is denied by policy.
# custom:
#   hint: Ask the user to do this themselves.
deny contains rego.metadata.rule() if {
	input.kind in {"browser", "fetch"}
	_on_denied_site
}

_on_denied_site if lib.touches_site(data.sites.deny)

_on_denied_site if lib.touches_site(input.context.sites.deny)
