package secrets

import (
	"encoding/base64"
	"html"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// Masking one of these everywhere would hide ordinary words and numbers.
var common = setOf(`password passwd secret administrator welcome letmein changeme default qwerty testing tester
	example sample manager postgres oracle master access 000000 111111 123456 654321 1234567 12345678 123456789`)

// spellings returns a secret as it is, and in the encodings that programs and pages use.
func spellings(secret string) []string {
	quoted, escaped := strconv.Quote(secret), url.QueryEscape(secret)
	return []string{
		secret, quoted[1 : len(quoted)-1], html.EscapeString(secret), escaped, url.PathEscape(secret),
		asComponent.Replace(escaped), asForm.Replace(escaped), base64.RawStdEncoding.EncodeToString([]byte(secret)),
	}
}

// How encodeURIComponent and a form's submit differ from Go.
var (
	asComponent = strings.NewReplacer("+", "%20", "%21", "!", "%27", "'", "%28", "(", "%29", ")", "%2A", "*")
	asForm      = strings.NewReplacer("%2A", "*", "~", "%7E")
)

// Distinctive reports whether a typed secret is long and rare enough to be looked for in other text.
func Distinctive(secret string) bool {
	return len(secret) >= shortest && !common[strings.ToLower(secret)] && !strings.Contains(Marker, secret)
}

// Memory holds the secrets that were typed in a session, to mask them wherever
// a page echoes them. The zero value is ready, and safe for concurrent use.
type Memory struct {
	mu      sync.RWMutex
	forms   []string
	store   string
	earlier []Fingerprint // of what was typed before this memory was made
	prints  []Fingerprint // of forms
}

// Keep makes the memory outlast its process, as fingerprints in a file. It takes in those that are there.
func (m *Memory) Keep(file string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.store, m.earlier = file, loadFingerprints(file)
}

// Remember adds a secret, in the encodings that pages use. A short or common
// one is left out: it is masked only where a name or a field marks it.
func (m *Memory) Remember(secret string) {
	secret = strings.TrimSpace(secret)
	if !Distinctive(secret) {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	before := len(m.forms)
	for _, form := range append(spellings(secret), strings.Join(strings.Fields(secret), " "), strings.ToUpper(secret), strings.ToLower(secret)) {
		if !slices.Contains(m.forms, form) {
			m.forms = append(m.forms, form)
		}
	}
	if m.store == "" || len(m.forms) == before {
		return
	}
	for _, form := range m.forms[before:] {
		if len(Recognize(form, m.earlier)) == 0 {
			m.prints = append(m.prints, FingerprintOf(form, ""))
		}
	}
	saveFingerprints(m.store, slices.Concat(m.earlier, m.prints))
}

// Text is like the package's Text, and also masks what has been remembered.
func (m *Memory) Text(text string) string {
	m.mu.RLock()
	defer m.mu.RUnlock()
	var spans []span
	forms := slices.Clip(m.forms)
	for _, found := range Recognize(text, m.earlier) {
		forms = append(forms, found.Text)
	}
	for _, form := range forms {
		for start := 0; ; {
			i := strings.Index(text[start:], form)
			if i < 0 {
				break
			}
			spans = append(spans, span{start + i, start + i + len(form)})
			start += i + len(form)
		}
	}
	return Text(mask(text, spans))
}
