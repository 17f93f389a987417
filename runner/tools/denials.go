package tools

import (
	"crypto/sha256"
	"errors"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/terminal-to-web/ttw/runner/browser"
)

const maxDenials = 500

var (
	// varying finds what surely differs between two tries of one request: times, and ids made for the request.
	varying = regexp.MustCompile(`\d{4}-\d\d-\d\dT[\d:.]+|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|\b1\d{12}\b`)
	// mayVary finds all that could be a counter or an id. It may as well tell one order from the next.
	mayVary = regexp.MustCompile(`[\w-]{20,}|[\w-]*\d[\w-]*`)
)

// digest stands for the content of a send.
type digest struct {
	exact [sha256.Size]byte // less what is varying
	shape [sha256.Size]byte // less what may vary
}

func digestOf(send browser.Send) digest {
	origin := browser.Origin(send.URL)
	text := strings.TrimPrefix(send.URL, origin) + "\n" + string(send.Body)
	if _, boundary, multipart := strings.Cut(send.Headers.Get("Content-Type"), "boundary="); multipart {
		text = strings.ReplaceAll(text, boundary, "")
	}
	without := func(parts *regexp.Regexp) [sha256.Size]byte {
		return sha256.Sum256([]byte(send.Method + origin + parts.ReplaceAllString(text, "")))
	}
	return digest{without(varying), without(mayVary)}
}

// denial is a send that the person or the policy has refused.
type denial struct {
	key      string
	content  digest
	cause    error
	by       *call
	inputs   int // of the person in the tab, by then
	tab      *browser.Tab
	document int
}

// denials keeps a session's refused sends refused when their pages try again.
type denials struct {
	mu   sync.Mutex
	list []*denial
}

// of lists the denials of a send's operation, also with another id in its address. The caller holds the lock.
func (d *denials) of(h *heldSend) []*denial {
	return slices.DeleteFunc(slices.Clone(d.list), func(earlier *denial) bool {
		return earlier.key != h.key && !earlier.mayBeRetriedBy(h)
	})
}

// mayBeRetriedBy reports whether a send may be the denied one with new ids.
func (d *denial) mayBeRetriedBy(h *heldSend) bool {
	return d.tab == h.Tab && d.content.shape == h.content().shape
}

// exactly returns the denial of just this send, or nil. The caller holds the lock.
func (d *denials) exactly(h *heldSend) *denial {
	for _, earlier := range d.of(h) {
		if earlier.content.exact == h.content().exact {
			return earlier
		}
	}
	return nil
}

// find is exactly, but in the person's tab, where all else passes unjudged, a likely retry will do.
func (d *denials) find(h *heldSend) *denial {
	if same := d.exactly(h); same != nil || !h.Persons || h.Background {
		return same
	}
	if i := slices.IndexFunc(d.list, func(earlier *denial) bool { return earlier.mayBeRetriedBy(h) }); i >= 0 {
		return d.list[i]
	}
	return nil
}

func (d *denials) has(h *heldSend) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.find(h) != nil
}

// concern reports whether a send of the same operation has been refused.
func (d *denials) concern(h *heldSend) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	return len(d.of(h)) > 0
}

// standing returns the answer that still holds for a send, or nil if it is to be judged afresh: when the
// agent has repeated its action, or acted on a fresh page, or the person may have sent it.
// What policy has denied is judged each time, as the policy may have changed.
func (d *denials) standing(h *heldSend) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	same := d.find(h)
	switch {
	case h.Persons:
		if same != nil && same.inputs == h.Inputs {
			return same.cause
		}
		return nil
	case same != nil && !same.byPolicy():
		repeated := same.by != h.by && same.by.name == h.by.name && same.by.target == h.by.target
		if !repeated && (h.Loading || same.tab == h.Tab && same.document == h.Document) {
			same.tab, same.document = h.Tab, h.Document
			h.Tab.KeepDenying()
			return same.cause
		}
	}
	for _, earlier := range d.of(h) {
		if earlier.by == h.by && !earlier.byPolicy() && !h.Background {
			d.keep(h, earlier.cause)
			return earlier.cause
		}
	}
	return nil
}

func (d *denial) byPolicy() bool {
	_, is := errors.AsType[denied](d.cause)
	return is
}

func (d *denials) add(h *heldSend, cause error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	same := d.find(h)
	if same != nil && h.Persons { // it is still the same action that would send it
		same.inputs = h.Inputs
		return
	}
	d.list = slices.DeleteFunc(d.list, func(earlier *denial) bool { return earlier == same })
	d.keep(h, cause)
}

// keep needs the lock.
func (d *denials) keep(h *heldSend, cause error) {
	h.Tab.KeepDenying()
	added := &denial{key: h.key, content: h.content(), cause: cause, by: h.by, inputs: h.Inputs, tab: h.Tab, document: h.Document}
	d.list = append(d.list[max(0, len(d.list)+1-maxDenials):], added)
}

func (d *denials) lift(h *heldSend) {
	d.mu.Lock()
	defer d.mu.Unlock()
	lifted := d.exactly(h)
	d.list = slices.DeleteFunc(d.list, func(earlier *denial) bool { return earlier == lifted })
}
