# METADATA
# description: Helpers for rules. Each is about the action that is the input.
package ttw.lib

# METADATA
# description: The command starts with these words, whatever flags stand between them.
runs(words) if {
	input.kind == "command"
	path := array.concat(object.get(input, "subcommand", []), object.get(input, "operands", []))
	array.slice(array.concat([input.program], path), 0, count(words)) == words
}

# METADATA
# description: The command has this flag, by the last name that its grammar gives it.
has_flag(name) if name in object.keys(input.flags)

# METADATA
# description: The command only shows what it would do, or how to use it.
# scope: document
dry_run if "dry-run" in input.effects

dry_run if asks_for_help

# METADATA
# description: The command is a program and its subcommand, then `--help` or `--version` and nothing else.
asks_for_help if {
	input.kind == "command"
	last := input.argv[count(input.argv) - 1]
	last in {"--help", "--version"}
	not input.operands
	count(input.argv) == count(object.get(input, "subcommand", [])) + 2
	not _project_may_answer
}

# A test runner loads the project's plugins to print its help, and a task runner passes the flag on.
_project_may_answer if {
	"runs-project" in input.effects
	array.slice(input.argv, 1, 3) != ["--version"]
}
