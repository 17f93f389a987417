// Package history keeps what each session has read, and finds that text again in what the session
// sends. It stores no text, only fingerprints of it. A session that passes a limit gets stricter.
package history

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/terminal-to-web/ttw/internal/ordered"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/secrets"
)

// The limits of one session.
const (
	maxPrivate = 2 << 20 // phrases that must not leave: about 600 full pages, in 16 MB
	maxShared  = 1 << 20 // phrases and links that need no question; public pages may take half
	maxSources = 1000
	maxOther   = 1000 // passwords, and masks
)

const (
	// Others stands for the sources past the limit, and for those of a damaged record.
	Others = "*"

	sourceBits = 0x3ff // of a private fingerprint: the index of its source
	ownSite    = ""    // has the words that the agent wrote before it read them anywhere
)

// Session is the history of one agent's session.
type Session struct {
	mu   sync.Mutex
	file file
	size atomic.Int64 // of its fingerprints

	facts     policy.History
	sources   []string
	private   prints
	shared    prints
	unmatched []string // sources whose text is not all in private
	passwords []secrets.Fingerprint
	masks     []string
	allowed   map[[2]string]bool // by the sites of a flow
	joined    []string           // of a browser's session: the agents' sessions that it belongs to
}

// record is one line of a session's file.
type record struct {
	Version   int                  `json:"version"`
	Source    string               `json:"source,omitempty"`
	Site      bool                 `json:"site,omitempty"`      // the source is a site that was read
	Listed    bool                 `json:"listed,omitempty"`    // a policy lists it as private
	Unmatched bool                 `json:"unmatched,omitempty"` // its text did not fit
	Private   prints               `json:"private,omitempty"`
	Shared    prints               `json:"shared,omitempty"`
	Password  *secrets.Fingerprint `json:"password,omitempty"`
	Masks     []string             `json:"masks,omitempty"`
	Allowed   *policy.Flow         `json:"allowed,omitempty"`
	Joined    []string             `json:"joined,omitempty"`
}

// apply takes in a record. It leaves the fingerprints unsorted.
func (s *Session) apply(r record) {
	source := s.nameFor(r.Source)
	if r.Source != "" {
		s.sources = ordered.Union(s.sources, source)
	}
	if r.Site {
		s.facts.Sites = ordered.Union(s.facts.Sites, source)
	}
	if r.Listed {
		s.facts.Private = ordered.Union(s.facts.Private, source)
	}
	if r.Unmatched {
		s.unmatched = ordered.Union(s.unmatched, source)
	}
	index := uint64(max(0, slices.Index(s.sources, source)))
	for _, phrase := range r.Private {
		s.private = append(s.private, phrase|index)
	}
	s.shared = append(s.shared, r.Shared...)
	if r.Password != nil {
		s.passwords = append(s.passwords, *r.Password)
	}
	s.masks = ordered.Union(s.masks, r.Masks...)
	if r.Allowed != nil {
		s.allowed[[2]string{siteOf(r.Allowed.From), siteOf(r.Allowed.To)}] = true
	}
	if r.Joined != nil {
		s.joined = r.Joined
	}
}

func (s *Session) nameFor(source string) string {
	if len(s.sources) >= maxSources && !slices.Contains(s.sources, source) {
		return Others
	}
	return source
}

// Facts returns what rules are told of the session.
func (s *Session) Facts() policy.History {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.facts
}

// Read is one source, and what a call got from it.
type Read struct {
	Source   string
	Site     bool // else it is a file or a tool
	Page     bool // the browser has shown it, so its links are on offer
	Listed   bool // a policy lists it as private
	SignedIn bool
	Text     string
}

// Add notes a read.
func (s *Session) Add(read Read) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	name := s.nameFor(read.Source)
	r := record{
		Source: read.Source,
		Site:   read.Site && !slices.Contains(s.facts.Sites, name),
		Listed: read.Listed && !slices.Contains(s.facts.Private, name),
	}
	var shared []uint64
	if read.Page {
		for _, link := range append(linksIn(read.Source, read.Text), read.Source) {
			shared = append(shared, linkPrint(link))
		}
	}
	typedThere := slices.ContainsFunc(s.passwords, func(f secrets.Fingerprint) bool { return f.Label == read.Source })
	if read.Listed || read.SignedIn || typedThere {
		r.Private = s.newPhrases(name, read.Text)
		shared = append(shared, ownAddresses(read.Source, read.Text)...)
	} else if len(s.shared) < maxShared/2 {
		shared = append(shared, phrasesAt(read.Source, read.Text)...)
	}
	if len(s.private)+len(r.Private) > maxPrivate {
		r.Private, r.Unmatched = nil, !slices.Contains(s.unmatched, name)
	}
	r.Shared = s.newShared(shared)
	if !r.Site && !r.Listed && !r.Unmatched && len(r.Private)+len(r.Shared) == 0 {
		return nil
	}
	return s.write(r)
}

// newPhrases leaves out the agent's own words, and what the source has shown before.
func (s *Session) newPhrases(source, text string) prints {
	index, own := slices.Index(s.sources, source), hashOf(ownSite)
	var found []uint64
	for _, text := range slices.Compact([]string{text, unescaped(text)}) {
		for p := range phrases(text) {
			stored := p.print &^ sourceBits
			if !s.shared.has(mix(own, p.print)) && (index < 0 || !s.private.has(stored|uint64(index))) {
				found = append(found, stored)
			}
		}
	}
	return prints{}.lacking(found)
}

// phrasesAt gives the fingerprints that say that a site has a text.
func phrasesAt(site, text string) (found []uint64) {
	key := hashOf(siteOf(site))
	for p := range phrases(text) {
		found = append(found, mix(key, p.print))
	}
	return found
}

// ownAddresses says of each other site whose address is in a text that it has the words of that address.
// So the agent may go on from a link to the page beside it.
func ownAddresses(source, text string) (found []uint64) {
	for _, address := range addressPattern().FindAllString(text, -1) {
		if siteOf(Origin(address)) != siteOf(source) {
			found = append(found, phrasesAt(Origin(address), address)...)
		}
	}
	return found
}

func (s *Session) newShared(more []uint64) prints {
	if len(s.shared)+len(more) > maxShared {
		return nil
	}
	return s.shared.lacking(more)
}

func (s *Session) share(more []uint64) error {
	if added := s.newShared(more); len(added) > 0 {
		return s.write(record{Shared: added})
	}
	return nil
}

// Wrote notes the agent's own words, so that they do not become private when a page shows them again.
func (s *Session) Wrote(text string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	var own []uint64
	for p := range phrases(unescaped(text)) {
		if len(s.sourcesOf(p)) == 0 {
			own = append(own, mix(hashOf(ownSite), p.print))
		}
	}
	return s.share(own)
}

// Gave notes that a site has got a text, so that the same text may follow it there.
func (s *Session) Gave(site, text string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	var given []uint64
	for _, decoded := range Decodings(text) {
		given = append(given, phrasesAt(site, decoded)...)
	}
	return s.share(given)
}

// Allow lets all text take a flow's way, for the rest of the session.
func (s *Session) Allow(flow policy.Flow) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.write(record{Allowed: &policy.Flow{From: flow.From, To: flow.To}})
}

// Typed notes a password, and the site that it is for.
func (s *Session) Typed(origin, password string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	known := slices.ContainsFunc(s.passwords, func(f secrets.Fingerprint) bool { return f.Label == origin && f.Is(password) })
	switch {
	case known || !secrets.Distinctive(password):
		return nil
	case len(s.passwords) >= maxOther:
		return s.write(record{Source: origin, Unmatched: true})
	}
	return s.write(record{Password: new(secrets.FingerprintOf(password, origin))})
}

// Showed notes masks that the model has got in place of secrets.
func (s *Session) Showed(masks []string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	masks = slices.DeleteFunc(slices.Clone(masks), s.wasShown)
	switch {
	case len(masks) == 0:
		return nil
	case len(s.masks)+len(masks) > maxOther:
		masks = []string{Others}
	}
	return s.write(record{Masks: masks})
}

// MasksIn lists the masks in a text that the session was shown.
func (s *Session) MasksIn(text string) []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.DeleteFunc(secrets.Masks(text), func(mask string) bool { return !s.wasShown(mask) })
}

func (s *Session) wasShown(mask string) bool {
	return slices.Contains(s.masks, mask) || slices.Contains(s.masks, Others)
}
