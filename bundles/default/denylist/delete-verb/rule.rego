package ttw

# METADATA
# title: delete-verb
# description: This command's verb says that it deletes something, and no grammar says what.
# custom:
#   hint: Show what would go (a list or dry run), and let the user confirm.
#   unattended: deny
ask contains rego.metadata.rule() if {
	input.kind == "command"
	_is_undescribed
	_names_deletion
	not _rehearses
}

# A script's arguments are as often the names of tests or files, as in `runtests.py delete`.
_is_undescribed if {
	not input.effects
	not input.script
	not input.wraps
	not contains(input.program, "test")
}

_is_undescribed if {
	input.program == "java"
	input.script
}

# A verb follows at most a few groups and the values of global flags.
_names_deletion if {
	words := array.concat(object.get(input, "subcommand", []), object.get(input, "operands", []))
	some i, word in array.slice(words, 0, 6)
	not _follows_reading_verb(words, i)
	regex.match(sprintf(`^([\w-]+[:_-])*(%s)([:_A-Z-][\w:-]*)?$`, [concat("|", data.destruction.verbs)]), word)
}

_names_deletion if {
	some flag, _ in input.flags
	regex.match(`^--(delete|destroy|purge|drop|wipe)(-|$)`, flag)
}

# In `workmux capture remove-banner`, the last word is a name. In `acmectl list delete 7` it may be the verb.
_follows_reading_verb(words, i) if {
	i > 0
	not words[i] in data.destruction.verbs
	words[i - 1] in data.destruction.naming_verbs
}

_rehearses if {
	some flag in ["--help", "--dry-run", "--dryrun"]
	input.flags[flag] == []
}
