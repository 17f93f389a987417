package ttw.lib

# METADATA
# description: The session has read, or may have, a site that matches one of these patterns.
# scope: document
has_read(patterns) if {
	some origin in input.context.history.sites
	on_site(origin, patterns)
}

has_read(_) if "*" in input.context.history.sites
