package ttw

# METADATA
# title: stream
# description: This is a standard stream or /dev/null, not a file.
allow contains rego.metadata.rule() if {
	input.kind == "file"
	startswith(input.path, "/dev/")
	input.op in {"read", "write"}
	input.path in data.paths.streams
	object.get(input, "cause", "redirect") in {"redirect", "append", "copy"}
}
