# Gives a policy.yaml its meaning. Its keys are at the root of `data`, which is where stock OPA
# puts them when it loads the folder, so `opa test` needs no step in between.
package ttw

import data.ttw.lib
import data.ttw.lib.tools

deny contains _entry_finding("deny", entry) if {
	_is_in_command_text
	some entry in _entries("deny")
	_entry_blocks(entry)
}

deny contains _entry_finding("deny", entry) if {
	input.kind != "command"
	some entry in _tool_entries("deny")
	tools.blocks(entry.scope)
}

# The built-in rules deny these two as well, but they can be switched off from another layer.
deny contains {
	"rule": "listed-secret",
	"reason": "This would show, copy or send a file that the policy lists as secret.",
	"hint": "Use the file without showing it, or ask the user.",
} if {
	input.kind == "file"
	input.op == "read"
	lib.path_matches(_list(data.secret_paths))
}

deny contains {
	"rule": "listed-site",
	"reason": "The policy denies this site.",
	"hint": "Ask the user to do this themselves.",
} if {
	input.kind in {"browser", "fetch"}
	lib.touches_site(_list(data.sites.deny))
}

# A trusted layer's list is in the context, where the built-in rule holds it. This one is for any other.
deny contains {
	"rule": "listed-read-only-site",
	"reason": "The policy makes this site read-only.",
	"hint": "Ask the user to do this themselves.",
} if {
	input.kind == "browser"
	input.act in {"send", "submit", "upload"}
	not lib.only_asks_for_data
	lib.touches_site(_list(data.sites.read_only))
	not lib.touches_site(object.get(input.context, ["sites", "read_only"], []))
}

# A secret path that starts at the root or the home folder is hidden from a contained command.
# In a workspace, any is masked. The name `limits` is left to the layer's own Rego.
policy_yaml_limits.hide contains path if {
	some path in _list(data.secret_paths)
	regex.match(`^~?/`, path)
	not _in_a_workspace(path)
}

_in_a_workspace(path) if {
	some workspace in input.context.workspaces
	startswith(concat("", [_expanded(path), "/"]), concat("", [workspace, "/"]))
}

policy_yaml_limits.mask.globs contains lib.anchored(path) if some path in _list(data.secret_paths)

ask contains _entry_finding("ask", entry) if {
	_is_in_command_text
	some entry in _entries("ask")
	_entry_blocks(entry)
}

ask contains _entry_finding("ask", entry) if {
	input.kind != "command"
	some entry in _tool_entries("ask")
	tools.blocks(entry.scope)
}

allow contains _entry_finding("allow", entry) if {
	input.kind == "command"
	some entry in _entries("allow")
	_names(entry.words)
	not _has_more_words(entry)
}

allow contains _entry_finding("allow", entry) if {
	input.kind != "command"
	some entry in _tool_entries("allow")
	tools.allows(entry.scope)
}

_is_in_command_text if input.kind == "command"

_is_in_command_text if input.cause in {"redirect", "append"}

_entry_finding(verdict, entry) := {
	"rule": object.get(entry, "id", concat("-", [verdict, replace(trim_suffix(entry.command, " *"), " ", "-")])),
	"reason": object.get(entry, "reason", sprintf("The policy lists `%s` under %s.", [entry.command, verdict])),
	"hint": object.get(entry, "hint", {"allow": "", "ask": "", "deny": "Ask the user to run it themselves."}[verdict]),
	"unattended": object.get(entry, "unattended", "deny"),
	"by_path": contains(object.get(entry, "words", [""])[0], "/"),
}

# Cutting up the entries of other programs would be most of the cost of a long list.
_entries(verdict) := [object.union(entry, {"text": text, "words": _words(text)}) |
	some item in _entry_candidates(verdict)
	entry := _entry(item)
	text := _entry_text(entry.command)
	_may_concern(text)
	not _entry_lapsed(entry)
]

# Claude Code writes a command as Bash(git push:*), where the :* stands for any more words.
_entry_text(command) := regex.replace(substring(command, 5, count(command) - 6), `:\*$`, " *") if {
	startswith(command, "Bash(")
} else := "*" if {
	command == "Bash"
} else := command

# YAML readers may add a time to the day.
_entry_lapsed(entry) if substring(entry.until, 0, 10) < input.context.today

# An entry that names a tool, as TOOL or TOOL(SCOPE).
_tool_entries(verdict) := [object.union(entry, {"scope": parts[2]}) |
	some item in _entry_candidates(verdict)
	entry := _entry(item)
	parts := regex.find_all_string_submatch_n(`^([^ (]+)(?:\((.*)\))?$`, entry.command, 1)[0]
	some name in tools.names
	_entry_is_tool(parts[1], name)
	not _entry_lapsed(entry)
]

_entry_is_tool(word, name) if word == name

_entry_is_tool(word, name) if {
	startswith(word, "mcp__")
	_is(word, name)
}

# The guard files the entries by a word that a command must have. Stock OPA has no such index, and tries them all.
_entry_candidates(verdict) := {item |
	some word in _index_words
	some item in data.ttw_entries_by_word[verdict][word]
} if {
	data.ttw_entries_by_word[verdict]
} else := _entries_under(verdict)

_entries_under("allow") := _list(data.allow)

_entries_under("ask") := _list(data.ask)

_entries_under("deny") := _list(data.deny)

_index_words contains ""

_index_words contains trim_prefix(word, "./") if some word in (_spellings | _given)

_index_words contains name if some name in tools.names

_index_words contains word if some word in input.subcommand

_index_words contains trim_prefix(word, "./") if some word in input.operands

_index_words contains concat("", ["wrapped by ", wrapper]) if some wrapper in input.wrappers

_entry(item) := item if is_object(item)

_entry(item) := {"command": item} if is_string(item)

_may_concern(command) if strings.any_prefix_match(command, _spellings)

_may_concern(command) if regex.match(`^([~$]|[^ ]*\*)`, command)

_spellings contains input.program

_spellings contains input.argv[0]

_spellings contains _base_name

_spellings contains wrapper if some wrapper in input.wrappers

_spellings contains concat("", ["./", input.argv[0]]) if contains(input.argv[0], "/")

_spellings contains trim_prefix(input.argv[0], "./")

_base_name := regex.replace(input.argv[0], `.*/`, "")

_words(command) := [_expanded(word) | some word in split(trim_suffix(command, " *"), " "); word != ""]

# Actions have their words expanded.
_expanded(word) := concat("", [input.context.home, trim_prefix(word, home)]) if {
	some home in ["~", "$HOME", "${HOME}"]
	split(word, "/")[0] == home
} else := word

_entry_with_home(text) := strings.replace_n(
	{home: concat("", [input.context.home, "/"]) | some home in ["~/", "$HOME/", "${HOME}/"]},
	text,
)

_list(value) := value if is_array(value)

_list(value) := [value] if type_name(value) in {"string", "object"}

_list(null) := []

# An allow is for the words as they stand, or for the subcommand that they come to.
_names(words) if _starts(array.concat([trim_prefix(input.argv[0], "./")], _arguments), _bare(words))

_names(words) if {
	some program in _own_names
	some rest in [_arguments, object.get(input, "subcommand", [])]
	_starts(array.concat([program], rest), words)
}

# `uv run pytest` also names the `pytest` that uv runs.
_names(words) if {
	words[0] in input.wrappers
	some skipped, word in words
	skipped > 0
	word == input.argv[0]
	_starts(input.argv, array.slice(words, skipped, count(words)))
}

# python3.12 is python, but two programs that only share a grammar are not each other.
_own_names := {_base_name, regex.replace(_base_name, `[0-9.]+$`, "")} & {_base_name, input.program}

# ./tools/x and tools/x are one program, but ./x and x are two.
_bare(words) := array.concat([trim_prefix(words[0], "./")], array.slice(words, 1, count(words))) if {
	contains(words[0], "/") == contains(input.argv[0], "/")
}

_arguments := array.slice(input.argv, 1, count(input.argv))

# Bash(npm test) allows no more words than these.
_has_more_words(entry) if {
	startswith(entry.command, "Bash(")
	not endswith(entry.text, "*")
	not _ends_as(entry.words)
}

_ends_as(words) if {
	count(input.argv) <= count(words)
	_is(words[count(words) - 1], input.argv[count(input.argv) - 1])
}

_entry_blocks(entry) if _catches(entry.words)

# In Bash(git * main), a * may stand for several words.
_entry_blocks(entry) if {
	startswith(entry.command, "Bash(")
	some text in {entry.text, _entry_with_home(entry.text)}
	_is(text, _command_text)
}

# A redirect's file is no word of its command, and Bash(*~/notes*) means that too.
_command_text := concat(" ", array.concat([_base_name], _arguments)) if {
	input.kind == "command"
} else := concat("", [" ", input.written])

# An ask or deny also holds with flags in between, and with its own flags anywhere.
_catches(words) if _starts(array.concat([_base_name], _arguments), words)

_catches(words) if {
	leading := min({count(words)} | {i | some i, word in words; startswith(word, "-")})
	_leads(array.slice(words, 0, leading))
	every word in array.slice(words, leading, count(words)) {
		_has(word)
	}
}

_leads(words) if _starts(array.concat([trim_prefix(input.argv[0], "./")], _arguments), _bare(words))

_leads(words) if {
	some program in (_spellings - {wrapper | some wrapper in input.wrappers})
	some rest in _readings
	_starts(array.concat([program], rest), words)
}

_readings contains array.concat(object.get(input, "subcommand", []), object.get(input, "operands", []))

_readings contains [word | some word in _arguments; not startswith(word, "-")]

# With no grammar to say which flags take a value, the word after a flag may be one.
_readings contains [word |
	some i, word in _arguments
	not startswith(word, "-")
	not regex.match(`^-[^=]+$`, input.argv[i])
]

_has(word) if {
	some given in _given
	_is(word, given)
}

# -rf is in -fr, and in -r -f.
_has(word) if {
	regex.match(`^-[a-zA-Z]+$`, word)
	clusters := concat("", [given | some given in _arguments; regex.match(`^-[a-zA-Z]+$`, given)])
	every letter in split(word, "") {
		contains(clusters, letter)
	}
}

_given contains word if some word in _arguments

_given contains part if {
	some word in _arguments
	startswith(word, "-")
	some part in split(word, "=")
}

_given contains name if some name, _ in input.flags

_given contains concat("=", [name, value]) if {
	some name, values in input.flags
	some value in values
}

_starts(given, words) if {
	count(given) >= count(words)
	every i, word in words {
		_is(word, given[i])
	}
}

_is(word, given) if word == given

_is(word, given) if {
	contains(word, "*")
	glob.match(replace(glob.quote_meta(word), `\*`, "*"), null, given)
}
