package secrets

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

// optionReader is fed a command's words in order, and spots the values of secret options.
type optionReader struct {
	previous string
	program  string    // the last word that is the first of a command's two
	takes    *argument // where the command takes a secret, once it is known
	operands int       // how many have followed its name
}

// next reports whether word holds a secret, and from which byte.
func (r *optionReader) next(word string) (from int, secret bool) {
	previous := r.previous
	r.previous = word
	if harmless(word) {
		r.operands++
		return 0, false
	}
	if from, secret = r.byCommand(previous, word); secret {
		r.previous = "" // the secret is no option's name
		return from, true
	}
	switch {
	case strings.HasPrefix(word, "-"):
		return 0, !strings.HasPrefix(word, "--") && secretOption(previous) && len(word) > 4 && looksSecret(word)
	case builtin().Logins[previous] && strings.ContainsAny(word, ":%"):
		from = strings.IndexAny(word, ":%") + 1
		return from, !harmless(word[from:]) && strings.Trim(word[:from-1], "+0123456789") != "" // 1000:1000 is a user and group
	case previous == "Bearer" || previous == "bearer":
		return 0, looksSecret(word) && !strings.HasPrefix(word, "realm=") && !strings.HasPrefix(word, "error=") // a challenge
	case secretOption(previous),
		strings.Contains(previous, "_") && strings.IndexFunc(previous, notNameRune) < 0 && len(word) >= 16 && isOpaque(word) && SecretName(previous):
		return 0, true
	}
	r.note(path.Base(word))
	return 0, false
}

// byCommand is next for the places that only the command's own entry gives away.
func (r *optionReader) byCommand(previous, word string) (from int, secret bool) {
	a := r.takes
	switch {
	case a == nil:
		return 0, false
	case strings.HasPrefix(word, "-"):
		from = a.secretIn(word)
		return from, from > 0
	}
	r.operands++
	return 0, a.secretAfter(previous) || a.From > 0 && r.operands >= a.From ||
		a.Settings && !strings.Contains(previous, "=") && SecretName(previous)
}

// note takes a word that may name a command, alone or after its program.
func (r *optionReader) note(name string) {
	k := builtin()
	if takes := cmp.Or(k.byCommand[[2]string{r.program, name}], k.byCommand[[2]string{"", name}]); takes != nil {
		r.takes, r.operands = takes, 0
	}
	if k.programs[name] {
		r.program = name
	}
}

// secretOption reports whether the word after an option is a secret: --token, or -password as Go and Java programs have it.
func secretOption(word string) bool {
	long := strings.HasPrefix(word, "--") || strings.HasPrefix(word, "-") && len(word) > 4 // -pw is two flags
	return long && !strings.Contains(word, "=") && !strings.HasPrefix(word, "--no-") && SecretName(word)
}

// isOpaque reports whether a word mixes letters and digits, and is no file's name.
func isOpaque(word string) bool {
	return strings.ContainsAny(word, "0123456789") && word != strings.ToLower(word) && !strings.Contains(word, ".")
}

// optionValues finds the values of secret options in the commands of a text.
func optionValues(text string) []span {
	const ends = " \t\r\n;|&" + quotes
	var spans []span
	var options optionReader
	for i := 0; i < len(text); {
		word := span{i, until(text, i, ends)}
		if word.end == i && (strings.HasPrefix(options.previous, "-") || options.takes != nil && text[i-1] == ' ') {
			if inside, ok := quotedAt(text, i); ok {
				word = inside
			}
		}
		if word.start > i && options.takes != nil && !harmless(text[word.start:word.end]) && options.joins(text[:i]) {
			spans, options.previous, i = append(spans, word), "", min(word.end+1, len(text))
			continue
		}
		if word.end == i {
			if strings.IndexByte("\n;|&", text[i]) >= 0 {
				options = optionReader{}
			}
			i++
			continue
		}
		if from, secret := options.next(text[word.start:word.end]); secret {
			spans = append(spans, span{word.start + from, word.end})
		} else if word.start > i && strings.ContainsAny(text[word.start:word.end], ends) { // it may hold a command of its own
			options.previous, i = "", word.start
			continue
		}
		i = min(word.end+word.start-i, len(text)) // past a closing quote, as long as the opening one
	}
	return spans
}

// joins reports whether text ends in a flag that a secret is joined to, as in -p'a b'.
func (r *optionReader) joins(text string) bool {
	return slices.Contains(r.takes.Joined, r.previous) && strings.HasSuffix(text, r.previous)
}
