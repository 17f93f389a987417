package ttw

# METADATA
# title: own-browser-tools
# description: ttw's browser tools are judged when they act, so nobody is asked twice.
allow contains rego.metadata.rule() if {
	input.kind == "tool"
	input.server == "ttw"
	startswith(input.tool, "browser_")
}
