package ttw

# METADATA
# title: open-shell
# description: This starts a shell or an interpreter that the agent can type into, and no hook sees what it types.
# custom:
#   hint: Give the commands or the code in the call itself, or as a script.
#   unattended: deny
ask contains rego.metadata.rule() if {
	input.context.unseen_input
	_takes_typed_code
	not _typed_code_is_contained
}

_takes_typed_code if {
	input.interactive
	not _has_its_work
}

# With -i these go on to a prompt after their script.
_takes_typed_code if {
	input.program in {"sh", "python", "node"}
	input.flags["-i"]
}

# A database's client reads no input once it has a file or a command.
_has_its_work if "read-only" in input.effects

_has_its_work if input.flags["--file"]

_has_its_work if {
	input.program == "redis-cli"
	input.operands
}

# What reaches another host or a container is not held by the sandbox.
_typed_code_is_contained if {
	input.context.box == "inside"
	not input.remote
	not input.hosts
}
