package browser

import (
	"regexp"
	"slices"
	"strings"
)

const (
	maxPatterns    = 100
	maxPatternSize = 32 << 10
)

var wordOrGap = regexp.MustCompile(`[\w-]+|[^\w-]+`)

// backgroundTraffic is what a page has sent by itself, such as polls and heartbeats. One address
// often takes both those and real changes, so a request is known by its query and body too.
type backgroundTraffic []*sendPattern

// sendPattern is a request as its words. Those that have been seen to vary, such as times and counters, are blank.
type sendPattern struct {
	endpoint string
	words    []string
}

func patternOf(send Send) *sendPattern {
	if send.Incomplete || len(send.URL)+len(send.Body) > maxPatternSize {
		return nil
	}
	address, query, _ := strings.Cut(send.URL, "?")
	body := string(send.Body)
	if _, boundary, multipart := strings.Cut(send.Headers.Get("Content-Type"), "boundary="); multipart {
		body = strings.ReplaceAll(body, boundary, "")
	}
	return &sendPattern{send.Method + " " + address, wordOrGap.FindAllString(query+"\n"+body, -1)}
}

func (b *backgroundTraffic) learn(send Send) {
	seen := patternOf(send)
	if seen == nil {
		return
	}
	couldVary := func(word string) bool { return word == "" || strings.ContainsAny(word, "0123456789") }
	alike := func(known, word string) bool { return known == word || couldVary(known) && couldVary(word) }
	known := b.find(seen, alike)
	if known == nil {
		*b = keepLast(append(*b, seen), maxPatterns)
		return
	}
	for i, word := range seen.words {
		if known.words[i] != word {
			known.words[i] = ""
		}
	}
}

func (b *backgroundTraffic) has(send Send) bool {
	seen := patternOf(send)
	return seen != nil && b.find(seen, func(known, word string) bool { return known == word || known == "" }) != nil
}

func (b *backgroundTraffic) find(seen *sendPattern, alike func(known, word string) bool) *sendPattern {
	for _, known := range *b {
		if known.endpoint == seen.endpoint && slices.EqualFunc(known.words, seen.words, alike) {
			return known
		}
	}
	return nil
}
