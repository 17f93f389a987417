// Package nearest names the word that somebody probably meant.
package nearest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Word returns the choice closest to word, ignoring case, or "" when there are no choices.
func Word(word string, choices []string) string {
	if len(choices) == 0 {
		return ""
	}
	word = strings.ToLower(word[:min(len(word), 200)])
	distance := func(choice string) int { return levenshtein.ComputeDistance(word, strings.ToLower(choice)) }
	return slices.MinFunc(choices, func(a, b string) int { return distance(a) - distance(b) })
}

// Unknown is the error for a word that is none of the choices, such as
// `unknown key "prest": did you mean "preset"?`. A few choices are all listed.
func Unknown(what, word string, choices []string) error {
	message := fmt.Sprintf("unknown %s %q", what, word)
	if len(choices) > 0 {
		message += fmt.Sprintf(": did you mean %q?", Word(word, choices))
	}
	if len(choices) > 1 && len(choices) <= 8 {
		message += " (one of " + strings.Join(choices, ", ") + ")"
	}
	return fmt.Errorf("%s", message)
}
