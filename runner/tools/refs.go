package tools

import (
	"fmt"
	"maps"
	"regexp"
	"strconv"
	"sync/atomic"

	"github.com/terminal-to-web/ttw/runner/browser"
)

// lastRef counts across sessions, so that one session's ref never means anything in another.
var lastRef atomic.Int64

// refSyntax takes a ref as a snapshot shows it, and as models copy it.
var refSyntax = regexp.MustCompile(`^\s*(?:@|\[?ref=)?e(\d{1,18})\]?\s*$`)

// pinned is an element, by its id in one document.
type pinned struct {
	document *browser.Document
	id       int
}

// refs are the refs that a session has handed out.
type refs struct {
	elements map[int64]pinned
	numbers  map[pinned]int64
}

func (r *refs) name(element pinned) string {
	if r.elements == nil {
		r.elements, r.numbers = map[int64]pinned{}, map[pinned]int64{}
	}
	number, known := r.numbers[element]
	if !known {
		number = lastRef.Add(1)
		r.elements[number], r.numbers[element] = element, number
	}
	return "e" + strconv.FormatInt(number, 10)
}

// prune forgets the refs of documents that are gone.
func (r *refs) prune() {
	maps.DeleteFunc(r.numbers, func(element pinned, number int64) bool {
		gone := !element.document.Live()
		if gone {
			delete(r.elements, number)
		}
		return gone
	})
}

// staleRef is the error for a ref whose document is gone, or that this session never gave.
type staleRef string

func (s staleRef) Error() string {
	return fmt.Sprintf("ref %s is stale: the page has navigated since, or the ref is not from this session. Nothing was done. Take a new snapshot", string(s))
}

func (r *refs) find(ref string, tab *browser.Tab) (pinned, error) {
	match := refSyntax.FindStringSubmatch(ref)
	if match == nil {
		return pinned{}, fmt.Errorf("%q is not a ref. Take one such as e12 from browser_snapshot", ref)
	}
	number, _ := strconv.ParseInt(match[1], 10, 64) // the pattern has checked it
	element, known := r.elements[number]
	switch {
	case !known || !element.document.Live():
		return pinned{}, staleRef("e" + match[1])
	case element.document.Tab != tab:
		return pinned{}, fmt.Errorf("ref e%s belongs to tab %d, not to the current one. Switch to that tab, or take a new snapshot", match[1], element.document.Tab.ID)
	}
	return element, nil
}
