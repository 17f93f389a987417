package ttw

import data.ttw.lib

# METADATA
# title: denied-scheme
# description: >-
#   Only http and https pages are open to the agent: not file:, chrome:, javascript: or data: addresses.
# custom:
#   hint: Serve the files over http on localhost, and open that.
deny contains rego.metadata.rule() if {
	input.kind == "browser"
	_has_denied_scheme
}

_has_denied_scheme if {
	some address in lib.addresses
	not _is_web(address)
	not _is_blank(address)
}

_is_web(address) if lib.scheme(address) in {"http", "https"}

_is_blank(address) if regex.match(`^about:(blank|srcdoc)([?#]|$)`, address)
