# METADATA
# description: What a call reads that is private, and where it sends things.
package ttw.history

import data.ttw.commands
import data.ttw.lib

# METADATA
# description: The sources under `private` that the action reads. The guard adds them to the session's history.
# scope: document
# entrypoint: true
private_reads contains input.origin if lib.on_site(input.origin, input.context.private.sites)

private_reads contains site if {
	input.kind == "fetch"
	some site in input.recipients
	lib.on_site(site, input.context.private.sites)
}

private_reads contains server if {
	server := concat("__", ["mcp", input.server])
	some entry in input.context.private.tools
	some name in [server, concat("__", [server, input.tool])]
	glob.match(entry, null, name)
}

private_reads contains entry if {
	some entry in input.context.private.paths
	some path in _paths_read
	lib.glob_matches(entry, path)
}

# A search that could not be followed to its end.
private_reads contains entry if {
	input.op == "read"
	input.recursive
	"path" in input.unknown
	some entry in input.context.private.paths
}

_paths_read contains path if {
	input.op in {"read", "use"}
	some path in lib.paths
}

_paths_read contains concat("/", [input.path, entry]) if {
	input.op == "read"
	some entry in input.entries
}

# What a program does with its words, or inline code with its strings, is not known.
_paths_read contains commands.absolute(regex.replace(word, `^-[^=]*=`, "")) if {
	input.kind == "command"
	_may_read_anything
	some word in array.concat(
		array.slice(input.argv, 1, count(input.argv)),
		regex.find_n(`[\w~./-]*[./][\w./-]+`, object.get(input, "code", ""), -1),
	)
}

_may_read_anything if not input.effects

_may_read_anything if {
	some effect in input.effects
	effect in {"runs-code", "runs-project"}
}

# METADATA
# description: The action's recipients, less development sites.
recipients contains recipient if {
	some recipient in input.recipients
	not development(recipient)
}

# METADATA
# description: The same, less this machine if it is not the browser that sends.
remote_recipients contains recipient if {
	some recipient in recipients
	not _is_local(recipient)
}

_is_local(recipient) if {
	input.kind != "browser"
	lib.on_site(recipient, data.history.loopback)
}

# METADATA
# description: The site is one for development.
# scope: document
development(site) if lib.on_site(site, data.sites.development)

development(site) if lib.on_site(site, input.context.sites.development)

# METADATA
# description: The source is the recipient itself, or a person has allowed this pair.
cleared(source) if source in input.cleared

# METADATA
# description: A rule's finding on one flow. The message has a place for its source, and one for its recipient.
finding(rule, message, source, recipient) := object.union(rule, {
	"description": sprintf(message, [_named(source, "*"), _named(recipient, "?")]),
	"custom": {"flow": {"from": source, "to": recipient}},
})

_named(name, placeholder) := "a place that is not known" if {
	name == placeholder
} else := name
