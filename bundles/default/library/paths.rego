package ttw.lib

# METADATA
# description: The path is one of these folders, or lies under one.
within(path, folders) if {
	some folder in folders
	startswith(concat("", [path, "/"]), as_folder(folder))
}

# METADATA
# description: The path with one slash at its end, so that /a/b is no prefix of /a/bc.
as_folder(path) := concat("", [trim_right(path, "/"), "/"])

# METADATA
# description: The file is in a workspace.
in_workspace if within(input.path, input.context.workspaces)

# METADATA
# description: The file is in the temp folder. A home or workspace that lies there does not count.
in_temp if {
	within(input.path, input.context.temp)
	not in_workspace
	not _in_home_within_temp
}

_in_home_within_temp if {
	within(input.context.home, input.context.temp)
	within(input.path, [input.context.home])
}

# METADATA
# description: The file's resolved path and, when it was reached through a link, the path that it was called by.
# scope: document
paths contains input.path

paths contains input.named

# METADATA
# description: |
#   The file, or a folder above it, matches one of these globs. A glob may start
#   with `~/`; one that starts with neither that nor `/` matches at any depth.
#   In an ask or deny it also holds for the delete of a folder that holds such files, and for a copy onto one.
# scope: document
path_matches(globs) if {
	some pattern in globs
	some path in paths
	glob_matches(pattern, path)
}

path_matches(globs) if {
	looks_inside
	some pattern in globs
	_holds_match(pattern)
}

# METADATA
# description: It is only true while an ask or deny is tried on what a folder holds.
default looks_inside := false

_holds_match(pattern) if {
	some entry in input.entries
	glob_matches(pattern, concat("/", [input.path, entry]))
}

# The folder is one that the glob names on its way, as migrations is in migrations/*.sql.
_holds_match(pattern) if {
	not regex.match(`\{[^}]*/`, pattern)
	parts := split(anchored(pattern), "/")
	some i, part in parts
	not part in {"", "**"}
	glob.match(concat("/", array.slice(parts, 0, i + 1)), ["/"], input.path)
}

# METADATA
# description: The same for one glob and any path.
glob_matches(pattern, path) if glob.match(concat("", [as_folder(anchored(pattern)), "**"]), ["/"], as_folder(path))

# METADATA
# description: A glob as it is matched against an absolute path.
anchored(pattern) := pattern if {
	startswith(pattern, "/")
} else := concat("", [glob.quote_meta(input.context.home), trim_prefix(pattern, "~")]) if {
	startswith(as_folder(pattern), "~/")
} else := concat("", ["**/", trim_prefix(trim_prefix(pattern, "./"), "**/")])
