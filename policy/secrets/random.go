package secrets

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// looksRandom tells a generated value from words, dates and short codes, by
// how often it goes from letters to digits and back, or from small letters to capitals.
func looksRandom(value string) bool {
	const shortest = 10
	if len(value) < shortest || strings.ContainsAny(value, " \t\n(){}<>,") || fileOrDate().MatchString(value) {
		return false
	}
	turns := 0
	for i := 1; i < len(value); i++ {
		a, b := value[i-1], value[i]
		if isAlnum(a) && isAlnum(b) && (isDigit(a) != isDigit(b) || isLower(a) && isUpper(b)) {
			turns++
		}
	}
	return turns >= 3 && turns*5 >= len(value) || isUUID(value)
}

func isUUID(value string) bool { return len(value) == 36 && uuid().MatchString(value) }

func pattern(text string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(text) })
}

var (
	uuid       = pattern(`^(?i)[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$`)
	fileOrDate = pattern(`\.[a-z]{2,4}$|^\d{4}-\d\d-\d\d`)
	// Words and small numbers with marks between them, or a code in capitals: en-GB, a/2026/b.pdf, SAVE20, PROJ-123.
	plainValue = pattern(`^(?:(?:[A-Za-z]{1,20}|\d{1,5})(?:[-_./+]|%2[0F]|$))+$|^[A-Z]{2,10}-?\d{1,8}$`)
	message    = sync.OnceValue(func() *regexp.Regexp { return anyOf(builtin().Values.Messages) })
	aboutText  = sync.OnceValue(func() *regexp.Regexp { return anyOf(builtin().Values.Texts) })
	postal     = sync.OnceValue(func() *regexp.Regexp { return anyOf(builtin().Values.Postal) })
	postalCode = pattern(`^[1-9]\d\d ?\d{3}\.?$`)
)

// secretByShape reports whether a value is a secret under a name that may or may not hold one.
func secretByShape(name, value string) bool {
	words, names := nameWords(name), builtin().Names
	switch {
	case len(words) == 0:
		return false
	case names.IfRandom[words[len(words)-1]]:
		return looksRandom(value)
	case len(words) == 1 && names.Parameters[words[0]]: // key and code, which often name a record
		return len(value) >= 20 && looksRandom(value) && !isUUID(value)
	}
	return false
}

// mayHoldSecret spares most names the look at their value.
func mayHoldSecret(name string) bool {
	words, names := nameWords(name), builtin().Names
	return len(words) > 0 && (names.IfRandom[words[len(words)-1]] || names.Parameters[words[0]])
}

func isPlain(value string) bool { return plainValue().MatchString(value) && !looksRandom(value) }

// How far around a field its neighbours are looked for.
const nearby = 300

// speaksOfSecret reports whether the value of a secret name, in data, is a message about that field or a postal code.
func speaksOfSecret(text, name string, separator int, value string) bool {
	before := text[max(0, separator-nearby):separator]
	if postalCode().MatchString(value) && slices.Contains(nameWords(name), "pin") {
		return postal().MatchString(before) || postal().MatchString(text[separator:min(len(text), separator+nearby)])
	}
	if len(value) > nearby || slices.ContainsFunc(strings.Fields(value), mixesDigitsIn) {
		return false
	}
	return message().MatchString(value) || strings.Contains(value, " ") && aboutText().MatchString(enclosingName(before)+"."+name)
}

func mixesDigitsIn(word string) bool {
	return strings.ContainsAny(word, "0123456789") && strings.ContainsFunc(word, unicode.IsLetter)
}

// enclosingName returns the name of the object that is still open at the end of text.
func enclosingName(text string) string {
	for i, depth := len(text)-1, 0; i >= 0; i-- {
		switch text[i] {
		case '}':
			depth++
		case '{':
			if depth--; depth < 0 {
				name, _ := nameBefore(text, len(strings.TrimRight(text[:i], " :[\n")))
				return name
			}
		}
	}
	return ""
}

// linkTokens finds the token in the path of a link that resets a password, confirms an address or the like.
func linkTokens(text string) []span {
	const shortest, reach = 16, 2 // of a token; segments from the word that gives it away
	var spans []span
	var last [reach]string
	for start := until(text, 0, "/"); start < len(text); {
		end := start + 1
		for end < len(text) && (isAlnum(text[end]) || strings.IndexByte("_-.%=~:", text[end]) >= 0) {
			end++
		}
		segment := strings.TrimRight(text[start+1:end], ".:")
		if len(segment) >= shortest && looksRandom(segment) &&
			slices.ContainsFunc(nameWords(last[0]+"/"+last[1]), func(word string) bool { return builtin().Names.Links[word] }) {
			spans = append(spans, span{start + 1, start + 1 + len(segment)})
		}
		last = [reach]string{last[1], segment}
		if start = until(text, end, "/"); start > end {
			last = [reach]string{}
		}
	}
	return spans
}
