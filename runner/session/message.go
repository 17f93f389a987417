package session

import (
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// A growing answer is redacted, rendered and sent whole, so the pause between two flushes grows with it.
const (
	flushEvery = 40 * time.Millisecond
	flushBytes = 16 << 10 // add one pause
)

// message is an answer that is still being streamed.
type message struct {
	entry int // its id; zero until there is something to show
	raw   strings.Builder
	timer *time.Timer // set while a flush is due
}

func (s *Session) addText(delta string) {
	if s.message == nil {
		s.message = &message{}
	}
	m := s.message
	m.raw.WriteString(delta)
	if m.timer != nil {
		return
	}
	m.timer = time.AfterFunc(flushEvery*time.Duration(1+m.raw.Len()/flushBytes), func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		if m.timer = nil; s.message == m {
			s.show(m, wholeWords(m.raw.String()))
		}
	})
}

// wholeWords holds back a last word that may go on: half a secret is not recognised as one.
func wholeWords(text string) string {
	return strings.TrimRightFunc(text, func(r rune) bool { return r < utf8.RuneSelf && !unicode.IsSpace(r) })
}

func (s *Session) show(m *message, raw string) {
	text := s.browser.Redact(strings.TrimLeft(raw, "\n"))
	if strings.TrimSpace(text) == "" {
		return
	}
	if m.entry == 0 {
		m.entry = s.add(Entry{Kind: KindAssistant, Streaming: true})
		s.event("messageStart", fields{"messageId": m.entry, "role": KindAssistant})
	}
	entry := s.entries[m.entry-1]
	kept := commonPrefix(entry.Text, text)
	if kept == len(text) {
		return
	}
	stored := record{To: entry.ID, More: text[kept:]}
	if kept < len(entry.Text) {
		stored = record{Entry: &entry} // more text has shown the earlier to be a secret
	}
	entry.Text, entry.HTML = text, renderHTML(text)
	s.publish(entry, stored)
	s.event("messageUpdate", fields{"messageId": entry.ID, "delta": text[kept:]})
}

// commonPrefix counts the bytes of the characters that two texts start with.
func commonPrefix(a, b string) int {
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	for n > 0 && n < len(b) && !utf8.RuneStart(b[n]) {
		n--
	}
	return n
}

func (s *Session) endMessage() {
	m := s.message
	if m == nil {
		return
	}
	s.message = nil
	if s.show(m, m.raw.String()); m.entry == 0 {
		return
	}
	entry := s.entries[m.entry-1]
	entry.Streaming = false
	s.put(entry)
	s.event("messageEnd", fields{"messageId": entry.ID, "content": entry.Text})
}
