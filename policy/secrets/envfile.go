package secrets

import (
	"strings"
)

var (
	// entry matches a name with all of its value, which may be quoted, continued or a PEM block, and so span lines.
	entry = pattern(`(?m)^[ \t]*(?:(?:export[ \t]+)?([A-Za-z_][\w.-]*)[ \t]*=[ \t]*)?` +
		`("(?s:\\.|[^"\\])*"?|'[^']*'?|` + "`[^`]*`?" + `|-----BEGIN(?s:.*?)(?:-----END|\z)|(?:.*\\\r?\n)*).*`)

	// encodedEnd matches what may be the last line of a value in base64.
	encodedEnd = pattern(`^\s*[\w-]*[a-z][\w-]*=+\s*$`)
)

// EnvNames lists the names in a .env file, in order. Where a line could be a part of a value, it is left out.
func EnvNames(text string) (names []string) {
	for _, match := range entry().FindAllStringSubmatch(text, -1) {
		if match[1] != "" && !encodedEnd().MatchString(strings.TrimSpace(match[0])) {
			names = append(names, match[1])
		}
	}
	return names
}
