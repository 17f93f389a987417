// Package secrets masks secrets in text that is shown to a model or stored.
//
// A secret is known by the name before it (password=…, "token": "…", a cookie
// header), by its own shape (a provider's key, a card number), by both where the
// name is in doubt (sid, ?code=), or because it was typed into a secret field
// ([Memory]). Ids, hashes and prices have none of
// these marks and stay readable, as do names and authorization schemes. The
// names, and where programs take a secret, are data of the built-in bundle.
//
// Every function takes time in proportion to its input, and masking twice
// changes nothing more.
package secrets

import (
	"slices"
	"strings"
)

// Marker stands where a secret was.
const Marker = "[REDACTED]"

// span is the byte range of a secret.
type span struct{ start, end int }

// Text masks the secrets in any text: prose, a command, an address, JSON or a form body.
func Text(text string) string {
	return mask(text, slices.Concat(namedValues(text), markupValues(text), optionValues(text), userinfo(text), webhooks(text), linkTokens(text),
		shapes(text), privateKeys(text)))
}

// Header returns a header's value, masked. Cookie names and the scheme of an
// authorization header stay.
func Header(name, value string) string {
	if spans, ok := headerValue(name, value, 0); ok {
		return mask(value, spans)
	}
	return Value(name, value)
}

// Value returns the value of a named field, parameter or variable, masked.
func Value(name, value string) string {
	if SecretName(name) && !harmless(value) || secretByShape(name, value) {
		return Marker
	}
	return Text(value)
}

// Args masks a command's words, where an option and its value are words of their own.
func Args(words []string) []string {
	masked := make([]string, len(words))
	var options optionReader
	for i, word := range words {
		name, value, assigns := strings.Cut(word, "=")
		if from, secret := options.next(word); secret {
			masked[i] = word[:from] + Marker
		} else if assigns && strings.IndexFunc(name, notNameRune) < 0 {
			masked[i] = name + "=" + Value(name, value)
		} else {
			masked[i] = Text(word)
		}
	}
	return masked
}

func mask(text string, spans []span) string {
	if len(spans) == 0 {
		return text
	}
	slices.SortFunc(spans, func(a, b span) int { return a.start - b.start })
	var out strings.Builder
	done := 0
	for i, s := range spans {
		if i == 0 || s.start > done {
			out.WriteString(text[done:s.start])
			out.WriteString(Marker)
		}
		done = max(done, s.end)
	}
	out.WriteString(text[done:])
	return out.String()
}

// until returns the index of the first of chars at or after from, or the end of text.
func until(text string, from int, chars string) int {
	if i := strings.IndexAny(text[from:], chars); i >= 0 {
		return from + i
	}
	return len(text)
}

// past returns the index of the first byte at or after from that is none of chars.
func past(text string, from int, chars string) int {
	return len(text) - len(strings.TrimLeft(text[from:], chars))
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }
func isUpper(c byte) bool { return c >= 'A' && c <= 'Z' }
func isLower(c byte) bool { return c >= 'a' && c <= 'z' }
func isAlnum(c byte) bool { return isDigit(c) || isUpper(c) || isLower(c) }

func notLetter(r rune) bool { return r > 0x7f || !isUpper(byte(r)) && !isLower(byte(r)) }
