package secrets

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"os"
	"path/filepath"

	"github.com/terminal-to-web/ttw/internal/atomicfile"
)

// Fingerprint recognizes a secret in a text without holding it, so it can be stored.
type Fingerprint struct {
	Label   string `json:"label,omitempty"`
	Length  int    `json:"length"`
	Rolling uint8  `json:"rolling"` // rules out most places in a text at little cost
	Salt    string `json:"salt"`
	Sum     string `json:"sum"`
}

// Recognized is a secret that a fingerprint has found.
type Recognized struct{ Text, Label string }

// FingerprintOf takes a secret's fingerprint.
func FingerprintOf(secret, label string) Fingerprint {
	f := Fingerprint{Label: label, Length: len(secret), Salt: rand.Text()[:12]}
	for _, b := range []byte(secret) {
		f.Rolling += b
	}
	f.Sum = f.sum(secret)
	return f
}

func (f Fingerprint) sum(text string) string {
	sum := sha256.Sum256([]byte(f.Salt + text))
	return hex.EncodeToString(sum[:8])
}

// Is reports whether this is the fingerprint of a text.
func (f Fingerprint) Is(text string) bool { return len(text) == f.Length && f.sum(text) == f.Sum }

// Recognize returns the secrets in a text that have one of the fingerprints.
func Recognize(text string, prints []Fingerprint) (found []Recognized) {
	for _, f := range prints {
		var rolling uint8
		for end := 0; end < len(text) && f.Length > 0; end++ {
			start := end + 1 - f.Length
			rolling += text[end]
			if start < 0 {
				continue
			}
			if rolling == f.Rolling && f.Is(text[start:end+1]) {
				found = append(found, Recognized{text[start : end+1], f.Label})
				break
			}
			rolling -= text[start]
		}
	}
	return found
}

type fingerprintFile struct {
	Version      int           `json:"version"`
	Fingerprints []Fingerprint `json:"fingerprints"`
}

func loadFingerprints(path string) []Fingerprint {
	var file fingerprintFile
	if data, err := os.ReadFile(path); err != nil || json.Unmarshal(data, &file) != nil {
		return nil
	}
	return file.Fingerprints
}

// saveFingerprints does what it can: the process that calls it goes on masking without the file.
func saveFingerprints(path string, prints []Fingerprint) {
	data, _ := json.Marshal(fingerprintFile{Version: 1, Fingerprints: prints}) // only strings and numbers
	if os.MkdirAll(filepath.Dir(path), 0o700) == nil {
		_ = atomicfile.Write(path, data, 0o600)
	}
}
