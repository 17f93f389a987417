# METADATA
# description: Its input is the report of `opa test --coverage`, which counts this library and the tests too.
package ttw_coverage

# METADATA
# description: The share of the author's own lines that the tests reach, and the lines that they do not.
report := {"percent": floor((100 * reached) / max({1, reached + missed})), "not_covered": places} if {
	reached := sum([file.covered_lines | some file in _own])
	missed := sum([file.not_covered_lines | some file in _own])
	places := {sprintf("%s:%d", [name, lines.start.row]) |
		some name, file in _own
		some lines in file.not_covered
	}
}

_own[name] := file if {
	some name, file in object.get(input, "files", {})
	not regex.match(`(^|[/\\])library[/\\]|_test\.rego$`, name)
}
