// Package extension holds the browser extension, so that the runner can write it out.
package extension

import (
	"embed"
	"io/fs"
)

// ID is the extension's id, which the key in its manifest fixes.
const ID = "ggbebfddkjpdaadceccdjkikmifmekgd"

//go:embed manifest.json */*
var files embed.FS

// Files returns the extension as Chrome loads it.
func Files() fs.FS { return files }
