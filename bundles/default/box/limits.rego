package ttw

import data.ttw.files

# METADATA
# description: What a contained command may change, read and reach. `ttw-guard limits` prints it.
# scope: document
# entrypoint: true
limits.write contains path if some path in array.flatten([
	_workspaces,
	object.get(input.context, "temp", []),
	object.get(input.context, "write_paths", []),
])

limits.protect contains concat("/", [workspace, name]) if {
	some workspace in _workspaces
	some name in array.concat(data.box.protect, [trim(end, "/") | some end in data.paths.hook_settings.ends])
}

limits.protect contains concat("/", [input.context.home, name]) if some name in data.box.protect_home

limits.protect contains path if some path in object.get(input.context, "agent_homes", [])

limits.protect contains path if some path in object.get(input.context, "ttw_links", [])

limits.protect_existing contains concat("/", [workspace, name]) if {
	some workspace in _workspaces
	some name in data.box.protect_existing
}

limits.unprotect contains concat("/", [workspace, name]) if {
	some workspace in _workspaces
	some name in data.box.unprotect
}

limits.hide contains input.context.ttw_home

limits.hide contains path if some path in data.box.hide

# A start with no slash at its end covers longer names too.
limits.hide contains trim_suffix(concat("", [start, "*"]), "/*") if {
	some entry in data.paths.secret.starts
	some start in files.places(entry)
}

limits.hide contains concat("", ["~", trim_suffix(end, "/")]) if {
	some end in data.paths.secret.ends
	startswith(end, "/")
}

limits.hide contains concat("", ["~/*", trim_suffix(end, "/")]) if {
	some end in data.paths.secret.ends
	not startswith(end, "/")
}

limits.fetch contains site if some site in data.box.registries

limits.fetch contains site if some site in object.get(input.context, ["sites", "fetch"], [])

limits.fetch_rule := "unlisted-host"

limits.closed_ports contains port if some port in data.box.closed_ports

limits.databases := data.box.databases

limits.git := object.union(data.box.git, {"never": array.flatten([
	object.get(input.context, "agent_homes", []),
	object.get(input.context, "ttw_links", []),
])})

limits.registries := data.box.registry_settings

limits.unsearched := data.box.unsearched

limits.unimportant := data.box.unimportant

limits.java_options := data.box.java_options

limits.handover := object.remove(data.handover, ["local", "remote_git", "undoable_git"])

limits.caches := data.box.caches

limits.cache_variables := data.box.cache_variables

limits.env := data.box.env

_workspaces := object.get(input.context, "workspaces", [])
