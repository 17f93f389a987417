package ttw

import data.ttw.lib

# METADATA
# title: denied-scheme
# description: >-
#   Only http and https pages are open to the agent: not file:, chrome:, javascript: or data: addresses.
# custom:
#   hint: Serve the files over http on localhost, and open that.
deny contains object.union(rego.metadata.rule(), _browser_page_hint) if {
	input.kind == "browser"
	_has_denied_scheme
}

_has_denied_scheme if {
	some address in lib.addresses
	not _is_web(address)
	not _is_blank(address)
}

default _browser_page_hint := {}

_browser_page_hint := {"custom": {"hint": hint}} if {
	hint := "This is one of the browser's own pages, such as New Tab. Open a site with browser_navigate."
	some address in lib.addresses
	lib.scheme(address) in {"chrome", "chrome-search", "chrome-extension", "edge", "brave"}
}

_is_web(address) if lib.scheme(address) in {"http", "https"}

_is_blank(address) if regex.match(`^about:(blank|srcdoc)([?#]|$)`, address)
