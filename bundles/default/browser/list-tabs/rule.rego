package ttw

# METADATA
# title: list-tabs
# description: Listing tabs changes nothing.
allow contains rego.metadata.rule() if {
	input.kind == "browser"
	input.act == "list"
	not _on_denied_site
	not _has_denied_scheme
}
