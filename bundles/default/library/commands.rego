# METADATA
# description: Helpers for rules. Each is about the action that is the input.
package ttw.lib

# METADATA
# description: The command starts with these words, whatever flags stand between them.
# scope: document
runs(words) if {
	input.kind == "command"
	words[0] in _program_names
	path := array.concat(object.get(input, "subcommand", []), object.get(input, "operands", []))
	array.slice(path, 0, count(words) - 1) == array.slice(words, 1, count(words))
}

# The words as they were typed, where the grammar knows them by other names.
runs(words) if {
	input.subcommand
	words[0] in _program_names
	array.slice(input.argv, 1, count(words)) == array.slice(words, 1, count(words))
}

# Programs may share a grammar, whose name is then the `program` of them all.
_program_names contains input.program

_program_names contains regex.replace(input.argv[0], `.*/`, "")

# METADATA
# description: The command has this flag, by the last name that its grammar gives it.
has_flag(name) if name in object.keys(input.flags)

# METADATA
# description: The command only shows what it would do, or how to use it.
# scope: document
dry_run if {
	"dry-run" in input.effects
	not _switches_off_rehearsal
}

dry_run if asks_for_help

# npm, apt and others take the next word for a switch's value: `npm unpublish x --help false` unpublishes.
_switches_off_rehearsal if {
	some i, word in input.argv
	lower(word) in {"false", "no", "off", "0", "null", "disable", "without"}
	regex.match(`^(-\w*[hns]|--(h|dry|sim).*)$`, input.argv[i - 1])
}

# METADATA
# description: The command is `PROGRAM --version`, or a program and its subcommand with only `--help` after them.
# scope: document
asks_for_help if {
	input.kind == "command"
	input.argv[1] == "--version"
	count(input.argv) == 2
}

asks_for_help if {
	input.kind == "command"
	"--help" in input.argv
	not input.operands
	count(input.argv) == count(object.get(input, "subcommand", [])) + 2

	# A test runner loads the project's plugins to print its help, and a task runner passes the flag on.
	not "runs-project" in object.get(input, "effects", [])
}
