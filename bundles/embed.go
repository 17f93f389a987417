// Package bundles holds the policy that is built into ttw.
package bundles

import (
	"embed"
	"io/fs"
)

//go:embed all:default
var files embed.FS

// Default is the built-in layer, a stock OPA bundle.
var Default = sub("default")

// Library is the part of [Default] that every layer needs: the router, the
// helpers for rules and, in a _test.rego file, the helpers for tests.
var Library = sub("default/library")

func sub(dir string) fs.FS {
	folder, err := fs.Sub(files, dir)
	if err != nil {
		panic(err) // only a malformed constant gets here
	}
	return folder
}
