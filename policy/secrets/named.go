package secrets

import (
	"regexp"
	"strings"
	"sync"
)

const quotes = "\"'`"

var brackets = strings.NewReplacer("%5B", "[", "%5D", "]")

// namedValues finds the values in name=value and name: value whose names are secret.
func namedValues(text string) []span {
	var spans []span
	for i := 0; i < len(text); i++ {
		var found []span
		switch {
		case text[i] == '=' || text[i] == ':':
			found = pairValue(text, i, i+1)
		case text[i] == '%' && strings.EqualFold(text[i:min(i+3, len(text))], "%3D"): // an address inside an address
			found = pairValue(text, i, i+3)
		}
		if len(found) > 0 {
			spans = append(spans, found...)
			i = found[len(found)-1].end - 1
		}
	}
	return spans
}

// pairValue judges the pair whose separator is text[separator:after].
func pairValue(text string, separator, after int) []span {
	name, before := nameBefore(text, separator)
	if name == "" || strings.HasPrefix(text[after:], "=") || strings.HasPrefix(text[after:], ":") {
		return nil
	}
	if name == "name" && strings.HasSuffix(text[max(0, separator-16):separator], "form-data; name") {
		return multipartValue(text, after)
	}
	colon := text[separator] == ':'
	if colon && (name == "PASS" || isSourceLine(name, text[after:])) { // a test's result, or a place in a stack
		return nil
	}
	inAddress := !colon && strings.IndexByte("?&#", before) >= 0
	certain := SecretName(name)
	if !certain && !mayHoldSecret(name) {
		return nil
	}
	start := after
	if colon || text[separator-1] == ' ' {
		start = past(text, after, " \t")
	}
	if !certain && !doubtfulValue(text, name, start, inAddress, text[separator] == '%') {
		return nil
	}
	if certain && colon && strings.HasPrefix(text[start:], "[") {
		return listValues(text, name, separator, start)
	}
	value, quoted := quotedAt(text, start)
	if !quoted {
		value = span{start, start}
	}
	if isCredentialHeader(name) && colon {
		if !quoted {
			value.end = until(text, start, "\r\n"+closer(before))
		}
		spans, _ := headerValue(name, text[value.start:value.end], value.start)
		return spans
	}
	if !quoted {
		value.end = bareEnd(text, start, inAddress, text[separator] == '%')
		if (colon && start > after || text[separator-1] == ' ') && !looksSecret(text[value.start:value.end]) { // "Token: expired"
			return nil
		}
	}
	if content := text[value.start:value.end]; harmless(content) || certain && colon && speaksOfSecret(text, name, separator, content) {
		return nil
	}
	if text[separator] == '=' && start == after && strings.IndexByte("\x00 \t\n;(", before) >= 0 && name == strings.ToUpper(name) {
		// A shell variable's value goes on past a comma, an escaped space or a closing quote.
		word := shellWord().FindString(text[start:])
		if closed := value.end + value.start - start; start+len(word) > closed {
			value = span{start, start + len(word)}
		}
	}
	return []span{value}
}

// doubtfulValue judges by its first part the value at start, whose name may or may not be a secret's.
func doubtfulValue(text, name string, start int, inAddress, escaped bool) bool {
	text = text[:min(len(text), start+128)]
	value, quoted := quotedAt(text, start)
	if !quoted {
		value = span{start, bareEnd(text, start, inAddress, escaped)}
	}
	if inAddress && builtin().Names.Parameters[strings.ToLower(name)] {
		return !isPlain(text[value.start:value.end])
	}
	return secretByShape(name, text[value.start:value.end])
}

var sourceFile = pattern(`\.([cm]?[jt]sx?|vue|svelte|go|py|rb|rs|php|java|kt|cs|css|html)$`)

func isSourceLine(name, rest string) bool {
	return rest != "" && isDigit(rest[0]) && strings.Contains(name, ".") && sourceFile().MatchString(name)
}

// listValues finds the strings in the list of a secret name, which opens at start.
func listValues(text, name string, separator, start int) (spans []span) {
	for at := start; at < len(text) && (at == start || text[at] == ','); {
		value, quoted := quotedAt(text, past(text, at+1, " \t\r\n"))
		if !quoted {
			break
		}
		if content := text[value.start:value.end]; !harmless(content) && !speaksOfSecret(text, name, separator, content) {
			spans = append(spans, value)
		}
		at = past(text, value.end, "\\ \t\r\n"+quotes)
	}
	return spans
}

// In shellWord, a quote with a space or a closer after it ends the string that the word stands in.
var shellWord = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:[^\s&;|<>()'"\\` + "`" + `]|\\[^"\n]|'[^\s&;|,)}\]'][^'\n]*'|"[^\s&;|,)}\]"][^"\n]*")*`)
})

// nameBefore returns the name that ends before a separator, and the byte that precedes it.
func nameBefore(text string, separator int) (name string, before byte) {
	floor := max(0, separator-2*maxName)
	end := floor + len(strings.TrimRight(text[floor:separator], " \\"+quotes))
	start := end
	for start > floor && isNameByte(text[start-1]) {
		start--
	}
	if start > 0 {
		before = text[start-1]
	}
	name = text[start:end]
	if text[separator] == '%' {
		for _, escape := range []string{"%3F", "%3f", "%26", "%23"} {
			if i := strings.LastIndex(name, escape); i >= 0 {
				name, before = name[i+len(escape):], '&'
			}
		}
	}
	return brackets.Replace(name), before
}

// closer returns the quote that ends a header which began after one, as in -H 'Cookie: a=b'.
func closer(before byte) string {
	if strings.IndexByte(quotes, before) >= 0 {
		return string(before)
	}
	return ""
}

// quotedAt returns the inside of the quoted string at start, also of one in JSON within JSON.
func quotedAt(text string, start int) (span, bool) {
	if strings.HasPrefix(text[start:], `\"`) {
		inside, _, _ := strings.Cut(text[start+2:], `\"`)
		return span{start + 2, start + 2 + len(inside)}, true
	}
	if start == len(text) || strings.IndexByte(quotes, text[start]) < 0 {
		return span{}, false
	}
	end := start + 1
	for ; end < len(text) && text[end] != text[start] && text[end] != '\n'; end++ {
		if text[end] == '\\' {
			end++
		}
	}
	return span{start + 1, min(end, len(text))}, true
}

func bareEnd(text string, start int, inAddress, escaped bool) int {
	switch {
	case strings.HasPrefix(text[start:], Marker):
		return start + len(Marker)
	case strings.HasPrefix(text[start:], "{"), strings.HasPrefix(text[start:], "["): // its members have names of their own
		return start
	case escaped:
		value, _, _ := strings.Cut(text[start:until(text, start, " \t\r\n&#<>"+quotes)], "%26")
		return start + len(value)
	case inAddress:
		return until(text, start, " \t\r\n&#<>"+quotes)
	}
	return until(text, start, " \t\r\n&;,}<"+quotes)
}

// looksSecret tells a value from the next word of a sentence or a piece of code.
func looksSecret(word string) bool {
	word = strings.TrimRight(word, ".!?)")
	return len(word) >= 3 && !strings.Contains(word, "(") && (strings.ContainsAny(word, "0123456789!@#%^*+=") || len(word) >= 20)
}

// multipartValue finds the content of a secret part of a multipart form; its name is at start.
func multipartValue(text string, start int) []span {
	name, _ := quotedAt(text, start)
	if !SecretName(text[name.start:name.end]) {
		return nil
	}
	from := past(text, min(name.end+1, len(text)), "\r\n")
	if end := until(text, from, "\r\n"); from > name.end+2 && end > from {
		return []span{{from, end}}
	}
	return nil
}
