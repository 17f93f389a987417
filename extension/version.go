package extension

import "encoding/json"

// Version returns the version in the embedded extension's manifest.
func Version() string {
	var manifest struct{ Version string }
	text, _ := files.ReadFile("manifest.json") // embedded, and a browser refuses it unless it is JSON
	_ = json.Unmarshal(text, &manifest)
	return manifest.Version
}
