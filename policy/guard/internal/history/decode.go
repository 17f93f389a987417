package history

import (
	"encoding/base64"
	"encoding/hex"
	"html"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

const maxEncodings = 3 // one inside another

var (
	encoding = base64.RawStdEncoding

	escape  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`%[[:xdigit:]]{2}|\\u[[:xdigit:]]{4}|\\[nrt"\\/]`) })
	encoded = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[\w+/-]{12,}(?:\r?\n[\w+/-]{4,})*`) })
	toPlain = strings.NewReplacer("-", "+", "_", "/", "\r", "", "\n", "")
)

// Decodings returns a text, and what it reads as with the escapes of addresses, JSON and HTML undone, and base64 and hex decoded.
func Decodings(text string) []string {
	all, from := []string{text}, 0
	for range maxEncodings {
		level := all[from:]
		from = len(all)
		for _, text := range level {
			for _, decoded := range []string{unescaped(text), decodedRuns(text)} {
				if decoded != "" && !slices.Contains(all, decoded) {
					all = append(all, decoded)
				}
			}
		}
	}
	return all
}

func unescaped(text string) string {
	return html.UnescapeString(escape().ReplaceAllStringFunc(text, func(code string) string {
		if code[0] == '%' {
			raw, _ := hex.DecodeString(code[1:]) // the pattern has checked it
			return string(raw)
		}
		if plain, err := strconv.Unquote(`"` + code + `"`); err == nil {
			return plain
		}
		return code[1:]
	}))
}

// decodedRuns returns the readable text in all that may be base64 or hex. A run may start
// with other words, as in an address, so each of the four alignments is tried.
func decodedRuns(text string) string {
	var found strings.Builder
	for _, run := range encoded().FindAllString(text, -1) {
		for part := range strings.FieldsFuncSeq(run, func(r rune) bool { return !unicode.Is(unicode.ASCII_Hex_Digit, r) && r != '\n' }) {
			if len(part) >= shortestReadable {
				raw, _ := hex.DecodeString(strings.ReplaceAll(part, "\n", "")) // what comes before a mistake counts
				addReadable(&found, raw)
			}
		}
		run = toPlain.Replace(run)
		for skipped := range 4 {
			raw, _ := encoding.DecodeString(run[skipped:]) // as above
			addReadable(&found, raw)
		}
	}
	return found.String()
}

const shortestReadable = 8

// addReadable adds the stretches of text among bytes, each as a line.
func addReadable(to *strings.Builder, raw []byte) {
	binary := func(r rune) bool { return r == utf8.RuneError || unicode.IsControl(r) && !unicode.IsSpace(r) }
	for part := range strings.FieldsFuncSeq(string(raw), binary) {
		if len(part) >= shortestReadable {
			to.WriteString(part + "\n")
		}
	}
}
