package session

import (
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// An answer is cut into parts as it streams, and a flush redacts, renders and sends only the last.
const (
	flushEvery   = 40 * time.Millisecond
	flushBytes   = 4 << 10 // so many that a flush must handle add one pause before it
	finishedCost = 16      // a finished part counts this many times less: it still slows the drawing of a frame
	partBytes    = 3 << 10 // the least that is cut off
	blockStart   = 16      // so many bytes show what kind of block begins
)

// message is an answer that is still being streamed.
type message struct {
	entry int // its id; zero until there is something to show
	raw   strings.Builder
	timer *time.Timer // set while a flush is due

	text     strings.Builder // raw, as far as it has been shown, redacted
	finished []string        // the HTML of the parts before the last
	last     string          // and of that
	rawStart int             // where the last part starts in raw
	start    int             // and in text
	tried    int             // the last place in raw at which a cut was tried
}

// partsView is a view that is sent a streaming answer in parts, where others get all of it at each change.
type partsView struct{ View }

// InParts gives a view that gets "ttw.messageParts" in place of the updates of a streaming entry.
func InParts(view View) View { return partsView{view} }

func (s *Session) hasWholeView() bool {
	for view := range s.views {
		if _, inParts := view.(partsView); !inParts {
			return true
		}
	}
	return false
}

func (s *Session) addText(delta string) {
	if s.message == nil {
		s.message = &message{}
	}
	m := s.message
	if m.raw.Len() == 0 {
		delta = strings.TrimLeft(delta, "\n")
	}
	m.raw.WriteString(delta)
	if m.timer != nil {
		return
	}
	work := m.raw.Len()
	if !s.hasWholeView() {
		work = m.raw.Len() - m.rawStart + m.rawStart/finishedCost
	}
	m.timer = time.AfterFunc(flushEvery*time.Duration(1+work/flushBytes), func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		m.timer = nil
		if s.message == m {
			s.show(m, wholeWords(m.raw.String()))
		}
	})
}

// wholeWords holds back a last word that may go on: half a secret is not recognised as one.
func wholeWords(text string) string {
	return strings.TrimRightFunc(text, func(r rune) bool { return r < utf8.RuneSelf && !unicode.IsSpace(r) })
}

// show brings the transcript and the views up to raw, which is the answer so far.
func (s *Session) show(m *message, raw string) {
	text, shown := s.browser.Redact(raw[m.rawStart:]), m.text.String()
	kept := commonPrefix(shown[m.start:], text)
	if kept == len(text) || strings.TrimSpace(text) == "" {
		return
	}
	if m.entry == 0 {
		m.entry = s.add(Entry{Kind: KindAssistant, Streaming: true})
		s.event("messageStart", fields{"messageId": m.entry, "role": KindAssistant})
	}
	stored := record{To: m.entry, More: text[kept:]}
	if m.start+kept < len(shown) { // more text has shown the earlier to be a secret
		stored = record{Entry: &s.entries[m.entry-1]}
		m.text.Reset()
		m.text.WriteString(shown[:m.start+kept])
	}
	m.text.WriteString(text[kept:])
	s.entries[m.entry-1].Text = m.text.String()
	s.save(func() error { return s.store.append(stored) }) // before any view shows it

	first := len(m.finished)
	m.last = renderHTML(text)
	m.cut(raw, s.browser.Redact)
	for view := range s.views {
		s.sendMessage(view, m, first)
	}
	s.event("messageUpdate", fields{"messageId": m.entry, "delta": text[kept:]})
}

// cut ends the last part at its last blank line, if the two halves are masked and rendered just as the whole is.
// They are not within a code block, a list or a private key.
func (m *message) cut(raw string, redact func(string) string) {
	from := max(m.rawStart+partBytes, m.tried)
	if from >= len(raw)-blockStart {
		return
	}
	i := strings.LastIndex(raw[from:len(raw)-blockStart], "\n\n")
	if i < 0 {
		return
	}
	m.tried = from + i + len("\n\n")
	head, tail := redact(raw[m.rawStart:m.tried]), redact(raw[m.tried:])
	if head+tail != m.text.String()[m.start:] {
		return
	}
	if headHTML, tailHTML := renderHTML(head), renderHTML(tail); headHTML+tailHTML == m.last {
		m.finished, m.last = append(m.finished, headHTML), tailHTML
		m.rawStart, m.start = m.tried, m.start+len(head)
	}
}

// sendMessage brings up to date a view that has the parts before first.
func (s *Session) sendMessage(view View, m *message, first int) {
	if _, inParts := view.(partsView); inParts {
		parts := append(append([]string{}, m.finished[first:]...), m.last)
		_ = view.Notify("ttw.messageParts", fields{"sessionId": s.header.ID, "messageId": m.entry, "first": first, "parts": parts})
		return
	}
	s.joinParts(m)
	_ = view.Notify("ttw.entry", fields{"sessionId": s.header.ID, "entry": s.entries[m.entry-1]})
}

// joinParts gives a streaming answer's entry its HTML. That is put off until the entry is read, as it copies all of it.
func (s *Session) joinParts(m *message) {
	if m != nil && m.entry != 0 {
		s.entries[m.entry-1].HTML = strings.Join(m.finished, "") + m.last
	}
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
	s.show(m, m.raw.String())
	if m.entry == 0 {
		return
	}
	// The whole has the last word: a link may be defined far below its use.
	entry := s.entries[m.entry-1]
	entry.Text, entry.Streaming = s.browser.Redact(m.raw.String()), false
	entry.HTML = renderHTML(entry.Text)
	s.put(entry)
	s.event("messageEnd", fields{"messageId": entry.ID, "content": entry.Text})
}

// discardMessage puts a notice in place of an answer that broke off, and that the agent has thrown away.
func (s *Session) discardMessage() {
	m := s.message
	s.message = nil
	if m == nil || m.entry == 0 {
		return
	}
	s.header.MessageCount--
	s.put(Entry{ID: m.entry, Kind: KindNotice, Time: s.entries[m.entry-1].Time, Text: "The answer broke off here, and was discarded."})
	s.event("messageEnd", fields{"messageId": m.entry, "content": "", "discarded": true})
}
