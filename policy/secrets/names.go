package secrets

import (
	"slices"
	"strings"
)

const maxName = 80

// SecretName reports whether a field, parameter, header, option or variable of this name holds a secret.
func SecretName(name string) bool {
	if len(name) > maxName || name == "PWD" || strings.HasPrefix(strings.ToLower(name), "access-control-") {
		return false
	}
	words := nameWords(name)
	if len(words) == 0 {
		return false
	}
	names, last := builtin().Names, len(words)-1
	if last > 0 && names.Words[words[last-1]+" "+words[last]] {
		return true
	}
	if names.Describing[words[last]] || last > 0 && names.Public[words[last-1]+" "+words[last]] {
		return false
	}
	if last > 0 && names.Variables[words[last]] && name == strings.ToUpper(name) {
		return true
	}
	for i, word := range words {
		ends := func(ending string) bool { return strings.HasSuffix(word, ending) }
		if names.Words[word] || slices.ContainsFunc(names.Endings, ends) || i > 0 && names.Words[words[i-1]+" "+word] {
			return true
		}
	}
	return false
}

// nameWords splits snake_case, kebab-case and camelCase alike, and drops a numbering digit.
func nameWords(name string) []string {
	var words []string
	start := 0
	for i := 0; i <= len(name); i++ {
		gap := i == len(name) || !isAlnum(name[i])
		if !gap && (i == 0 || !isUpper(name[i]) || !isLower(name[i-1])) {
			continue
		}
		if word := strings.TrimRight(name[start:i], "0123456789"); word != "" {
			words = append(words, strings.ToLower(word))
		}
		start = i
		if gap {
			start++
		}
	}
	return words
}

func isNameByte(c byte) bool  { return isAlnum(c) || strings.IndexByte("_-.[]%", c) >= 0 }
func notNameRune(r rune) bool { return r > 0x7f || !isNameByte(byte(r)) }

var placeholders = setOf("true false null undefined None True False nil include same-origin omit")

// harmless reports whether the value of a secret name holds no secret itself:
// it is empty, masked already, a keyword, or a shell variable's name.
func harmless(value string) bool {
	if name, ok := strings.CutPrefix(value, "$"); ok && name != "" {
		return name[0] == '(' || name[0] == '{' || strings.Trim(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_") == ""
	}
	return value == "" || value == Marker || placeholders[value]
}
