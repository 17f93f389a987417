package main

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/terminal-to-web/ttw/extension"
)

func (r *release) archiveName(t target) string {
	if t.system == "windows" {
		return r.name(t) + ".zip"
	}
	return r.name(t) + ".tar.gz"
}

func (r *release) archive(t target) error {
	top := filepath.Join(r.work, "archive", r.name(t))
	if err := os.CopyFS(filepath.Join(top, r.name(t)), os.DirFS(r.stage(t))); err != nil {
		return err
	}
	return r.pack(r.archiveName(t), os.DirFS(top))
}

// extensionZip leaves the key out of the manifest, as the Web Store takes none.
func (r *release) extensionZip() error {
	dir := filepath.Join(r.work, "extension")
	text, err := fs.ReadFile(extension.Files(), "manifest.json")
	var manifest map[string]any
	if err = errors.Join(err, json.Unmarshal(text, &manifest), os.CopyFS(dir, extension.Files())); err != nil {
		return err
	}
	delete(manifest, "key")
	if err := writeJSON(filepath.Join(dir, "manifest.json"), manifest); err != nil {
		return err
	}
	return r.pack("ttw-extension_"+r.version+".zip", os.DirFS(dir))
}

func writeJSON(file string, value any) error {
	text, err := json.MarshalIndent(value, "", "  ")
	if err != nil {
		return err
	}
	return os.WriteFile(file, append(text, '\n'), 0o644)
}

// pack writes a zip, or else a tar.gz, by the name's ending.
func (r *release) pack(name string, content fs.FS) error {
	out, err := os.Create(filepath.Join(r.folder, name))
	if err != nil {
		return err
	}
	if filepath.Ext(name) == ".zip" {
		archive := zip.NewWriter(out)
		return errors.Join(archive.AddFS(content), archive.Close(), out.Close())
	}
	compressed := gzip.NewWriter(out)
	archive := tar.NewWriter(compressed)
	return errors.Join(archive.AddFS(content), archive.Close(), compressed.Close(), out.Close())
}
