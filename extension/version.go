package extension

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"io/fs"
	"sync"
)

// Build returns a line with a digest of the embedded files, which tells apart what the version does not.
var Build = sync.OnceValue(func() string {
	digest := sha256.New()
	_ = fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, _ error) error {
		data, _ := files.ReadFile(name) // only a folder cannot be read
		digest.Write([]byte(name))
		digest.Write(data)
		return nil
	})
	return hex.EncodeToString(digest.Sum(nil)) + "\n"
})

// Version returns the version in the embedded extension's manifest.
func Version() string {
	var manifest struct{ Version string }
	text, _ := files.ReadFile("manifest.json") // embedded, and a browser refuses it unless it is JSON
	_ = json.Unmarshal(text, &manifest)
	return manifest.Version
}
