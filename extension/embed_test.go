package extension

import (
	"crypto/sha256"
	"encoding/json"
	"io/fs"
	"strings"
	"testing"

	"github.com/terminal-to-web/ttw/internal/version"
)

func TestTheManifestFixesTheIDAndVersion(t *testing.T) {
	data, err := fs.ReadFile(Files(), "manifest.json")
	if err != nil {
		t.Fatal(err)
	}
	var manifest struct {
		Key     []byte
		Version string
	}
	if err := json.Unmarshal(data, &manifest); err != nil {
		t.Fatal(err)
	}
	var id []byte
	digest := sha256.Sum256(manifest.Key)
	for _, b := range digest[:16] {
		id = append(id, 'a'+b>>4, 'a'+b&15)
	}
	if string(id) != ID {
		t.Errorf("the key gives the id %s, not %s", id, ID)
	}
	if release, _, _ := strings.Cut(version.Version, "-"); manifest.Version != release {
		t.Errorf("the extension is %s, and the programs are %s", manifest.Version, release)
	}
}
