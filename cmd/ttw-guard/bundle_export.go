package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/terminal-to-web/ttw/internal/atomicfile"
	"github.com/terminal-to-web/ttw/internal/nearest"
	"github.com/terminal-to-web/ttw/policy/engine"
	"github.com/terminal-to-web/ttw/policy/guard"
)

func bundleExportCmd() *cobra.Command {
	layers := []string{guard.Builtin, guard.Org, guard.User, guard.Project}
	return &cobra.Command{
		Use:       "export LAYER OUT",
		Short:     "Write out a layer that is in force, as a stock bundle",
		Long:      "LAYER is builtin, org, user or project. OUT is a new folder, or a file whose name ends in .tar.gz.",
		Example:   "  ttw-guard bundle export user out\n  ttw-guard input 'git push' | opa eval -I -b out data.ttw.decision",
		Args:      cobra.ExactArgs(2),
		ValidArgs: layers,
		RunE: func(cmd *cobra.Command, args []string) error {
			if !slices.Contains(layers, args[0]) {
				return usageError{Err: nearest.Unknown("layer", args[0], layers)}
			}
			dir, err := findHome()
			if err != nil {
				return err
			}
			request, err := requestIn(".")
			if err != nil {
				return err
			}
			files, revision, err := guard.New(dir, guard.Options{}).Export(cmd.Context(), request, args[0])
			if err == nil {
				err = writeBundle(args[1], files, revision)
			}
			if err == nil {
				fmt.Printf("Wrote the %s layer to %s.\n", args[0], args[1])
			}
			return err
		},
	}
}

func writeBundle(out string, files engine.Files, revision string) (err error) {
	if strings.HasSuffix(out, ".tar.gz") {
		archive, err := engine.Pack(files, revision, nil)
		if err != nil {
			return err
		}
		return atomicfile.Write(out, archive, 0o644)
	}
	if entries, _ := os.ReadDir(out); len(entries) > 0 {
		return fmt.Errorf("%s is not empty: name a new folder", out)
	}
	files = maps.Clone(files)
	if files[".manifest"], err = json.Marshal(map[string]any{"revision": revision, "rego_version": 1}); err != nil {
		return err
	}
	for name, content := range files {
		if !filepath.IsLocal(name) {
			return fmt.Errorf("the bundle names a file outside itself: %q", name)
		}
		if err := atomicfile.Write(filepath.Join(out, name), content, 0o644); err != nil {
			return err
		}
	}
	return nil
}
