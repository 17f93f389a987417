// Package nearest names the word that somebody probably meant.
package nearest

import (
	"cmp"
	"errors"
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
	// Of two that are as near, the one that starts alike: "denied" is deny, and not defer.
	return slices.MinFunc(choices, func(a, b string) int {
		return cmp.Or(distance(word, a)-distance(word, b), sharedStart(word, b)-sharedStart(word, a))
	})
}

// Guess is [Word], but gives "" for a word that is like none of the choices.
func Guess(word string, choices []string) string {
	if guess := Word(word, choices); 3*distance(word, guess) <= 2*max(len(word), len(guess)) {
		return guess
	}
	return ""
}

func distance(word, choice string) int {
	return levenshtein.ComputeDistance(strings.ToLower(word[:min(len(word), 200)]), strings.ToLower(choice))
}

func sharedStart(word, choice string) (n int) {
	for n < min(len(word), len(choice)) && strings.EqualFold(word[n:n+1], choice[n:n+1]) {
		n++
	}
	return n
}

// Unknown is the error for a word that is none of the choices, such as
// `unknown key "prest": did you mean "preset"?`. A few choices are all listed, and
// then a word that is like none of them gets no guess.
func Unknown(what, word string, choices []string) error {
	message := fmt.Sprintf("unknown %s %q", what, word)
	listed, guess := len(choices) > 1 && len(choices) <= 9, Word(word, choices)
	if guess != "" && (!listed || Guess(word, choices) != "") {
		message += fmt.Sprintf(": did you mean %q?", guess)
	}
	if listed {
		message += " (one of " + strings.Join(choices, ", ") + ")"
	}
	return errors.New(message)
}
