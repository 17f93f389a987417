package history

import (
	"slices"

	"github.com/terminal-to-web/ttw/policy/secrets"
)

// pagePhrases is how many phrases a page's own request must have of a source. Pages send names, addresses and ids by themselves.
const pagePhrases = 4

// HasText reports whether the session has read any text that must not leave.
func (s *Session) HasText() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.private)+len(s.unmatched)+len(s.facts.Private)+len(s.passwords) > 0
}

// Offered reports whether a page has shown this very address.
func (s *Session) Offered(address string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return address == WithoutLogin(address) && s.shared.has(linkPrint(address))
}

// Cleared reports whether a source's text may go to all the recipients: it is their own, or a person has allowed it.
func (s *Session) Cleared(source string, recipients []string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	from := siteOf(source)
	return !slices.ContainsFunc(recipients, func(recipient string) bool {
		to := siteOf(recipient)
		return from != to && !s.allowed[[2]string{from, to}]
	})
}

// Outgoing is text that an action sends.
type Outgoing struct {
	Recipients []string
	Decodings  []string // of the text
	Composed   bool     // the agent wrote it, and not a page
	Partial    bool     // there is more, which could not be read
}

// match is what a text has of one source.
type match struct {
	phrases    int
	start, end int // of the latest run of phrases
	longest    string
}

// Carried returns the sources whose text is sent, each with a part of it. Text that the recipients have already does not count.
func (s *Session) Carried(out Outgoing) map[string]string {
	s.mu.Lock()
	defer s.mu.Unlock()
	carried := map[string]string{}
	for _, text := range out.Decodings {
		for source, m := range s.matches(text, out.Recipients) {
			if part := excerpt(m.longest); (out.Composed || m.phrases >= pagePhrases) && len(part) > len(carried[source]) {
				carried[source] = part
			}
		}
	}
	var unknown []string
	if out.Partial {
		unknown = s.privateSources()
	}
	if out.Composed {
		unknown = append(unknown, s.unmatched...)
	}
	for _, source := range unknown {
		if _, found := carried[source]; !found {
			carried[source] = ""
		}
	}
	return carried
}

func (s *Session) matches(text string, recipients []string) map[string]match {
	found := map[string]match{}
	if len(s.private) == 0 {
		return found
	}
	for p := range phrases(text) {
		sources := s.sourcesOf(p)
		if len(sources) == 0 || !slices.ContainsFunc(recipients, func(to string) bool { return !s.has(to, p, sources) }) {
			continue
		}
		for _, source := range sources {
			m := found[source]
			if m.phrases == 0 || p.start > m.end {
				m.start = p.start
			}
			m.phrases, m.end = m.phrases+1, p.end
			if m.end-m.start > len(m.longest) {
				m.longest = text[m.start:m.end]
			}
			found[source] = m
		}
	}
	return found
}

func (s *Session) sourcesOf(p phrase) (sources []string) {
	stored := p.print &^ sourceBits
	at, _ := slices.BinarySearch(s.private, stored)
	for ; at < len(s.private) && s.private[at]&^sourceBits == stored; at++ {
		sources = append(sources, s.sources[s.private[at]&sourceBits])
	}
	return sources
}

// has reports whether a recipient has shown a phrase, or has been given it.
func (s *Session) has(recipient string, p phrase, sources []string) bool {
	site := siteOf(recipient)
	return s.shared.has(mix(hashOf(site), p.print)) || slices.ContainsFunc(sources, func(source string) bool { return siteOf(source) == site })
}

func (s *Session) privateSources() (sources []string) {
	var seen [sourceBits + 1]bool
	for _, stored := range s.private {
		if index := stored & sourceBits; !seen[index] {
			seen[index], sources = true, append(sources, s.sources[index])
		}
	}
	return sources
}

// Passwords lists the typed passwords that go to a site where they were not typed. Each has its origin for a label.
func (s *Session) Passwords(out Outgoing) (sent []secrets.Recognized) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, text := range out.Decodings {
		found := secrets.Recognize(text, s.passwords)
		for _, password := range found {
			foreign := slices.ContainsFunc(out.Recipients, func(to string) bool {
				return !slices.ContainsFunc(found, func(same secrets.Recognized) bool {
					return same.Text == password.Text && siteOf(same.Label) == siteOf(to)
				})
			})
			if foreign {
				sent = append(sent, password)
			}
		}
	}
	return sent
}
