# METADATA
# description: What several of the built-in rules need to know about a command.
package ttw.commands

# METADATA
# description: The command's words and inline code as one text, for when no grammar says what they mean.
text := concat(" ", array.concat(object.get(input, "argv", []), [object.get(input, "code", "")]))

# METADATA
# description: No grammar says what the command does with its words.
# scope: document
opaque if {
	input.kind == "command"
	not input.effects
}

opaque if {
	input.kind == "command"
	"runs-project" in input.effects
}

# An agent's words are a prompt.
opaque if {
	input.kind == "command"
	"runs-code" in input.effects
	not input.program in {"claude", "codex", "gemini"}
}

opaque if {
	input.kind == "command"
	input.program in {"tmux", "screen"}
}

# METADATA
# description: A path in the command's text, from its folder or the home folder. Links are not followed.
absolute(path) := path if {
	startswith(path, "/")
} else := concat("", [input.context.home, trim_prefix(path, "~")]) if {
	startswith(path, "~/")
} else := concat("/", [object.get(input, "dir", ""), path])
