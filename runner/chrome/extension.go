package chrome

import (
	"bytes"
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/terminal-to-web/ttw/extension"
	"github.com/terminal-to-web/ttw/internal/atomicfile"
	"github.com/terminal-to-web/ttw/internal/config"
	"github.com/terminal-to-web/ttw/internal/disk"
	"github.com/terminal-to-web/ttw/internal/home"
)

// buildFile holds a digest of the written-out extension. The worker reloads itself when it changes.
const buildFile = "build.txt"

// ExtensionDir is where [Install] writes the extension, for "Load unpacked".
func ExtensionDir(dir home.Dir) string { return dir.Path("chrome", "extension") }

// ExtensionID returns chrome.extensionId, or else the id of the embedded extension.
func ExtensionID(settings config.Chrome) string { return cmp.Or(settings.ExtensionID, extension.ID) }

// PageURL returns the address of one of the extension's pages, such as "ui/options.html".
func PageURL(settings config.Chrome, page string) string {
	return "chrome-extension://" + ExtensionID(settings) + "/" + page
}

// Origins lists the extensions that may connect: the embedded one, and the configured one.
func Origins(settings config.Chrome) []string {
	return slices.Compact([]string{"chrome-extension://" + extension.ID, "chrome-extension://" + ExtensionID(settings)})
}

// WriteExtension makes a folder hold the embedded extension and nothing else, and reports whether it changed.
func WriteExtension(target string) (changed bool, err error) {
	files, keep := extension.Files(), map[string]bool{}
	write := func(name string, data []byte) error {
		path := filepath.Join(target, name)
		keep[path] = true
		wrote, err := writeIfChanged(path, data, 0o600)
		changed = changed || wrote
		return err
	}
	err = fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(files, name)
		if err != nil {
			return err
		}
		return write(name, data)
	})
	if err == nil {
		err = write(buildFile, []byte(extension.Build()))
	}
	if err != nil {
		return changed, err
	}
	return changed, filepath.WalkDir(target, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() || keep[path] {
			return err
		}
		return os.Remove(path) // of an earlier version
	})
}

// Tidy is for a service that starts: it removes the throwaway profiles that an
// earlier one left, and brings a written-out extension up to this version.
func Tidy(dir home.Dir) error {
	err := os.RemoveAll(dir.Path("chrome", launchFolder))
	if disk.Exists(ExtensionDir(dir)) {
		_, stale := WriteExtension(ExtensionDir(dir))
		err = errors.Join(err, stale)
	}
	return err
}

// ExtensionDetected reports whether a profile of the configured browser has the extension.
func ExtensionDetected(dir home.Dir) bool {
	settings, err := config.Load(dir)
	if err != nil {
		return false
	}
	here := thisSystem()
	if custom := here.customDataDir(settings.Chrome); custom != "" {
		return hasExtension(custom, settings.Chrome)
	}
	return slices.ContainsFunc(chosen(settings.Chrome), here.withExtension(settings.Chrome))
}

func (s system) withExtension(settings config.Chrome) func(brand) bool {
	return func(b brand) bool {
		return slices.ContainsFunc(s.dataDirs(b), func(data string) bool { return hasExtension(data, settings) })
	}
}

func hasExtension(dataDir string, settings config.Chrome) bool {
	id := ExtensionID(settings)
	profiles, _ := os.ReadDir(dataDir) // a folder that cannot be read has no profile for us
	return slices.ContainsFunc(profiles, func(profile fs.DirEntry) bool {
		if settings.ProfileDirectory != "" && profile.Name() != settings.ProfileDirectory {
			return false
		}
		in := func(elem ...string) string { return filepath.Join(dataDir, profile.Name(), filepath.Join(elem...)) }
		mentions := func(file string) bool {
			data, err := os.ReadFile(in(file))
			return err == nil && bytes.Contains(data, []byte(`"`+id+`"`))
		}
		return disk.Exists(in("Local Extension Settings", id)) || disk.Exists(in("Extensions", id)) ||
			mentions("Preferences") || mentions("Secure Preferences")
	})
}

func writeIfChanged(path string, data []byte, perm fs.FileMode) (bool, error) {
	if old, err := os.ReadFile(path); err == nil && bytes.Equal(old, data) {
		return false, nil
	}
	return true, atomicfile.Write(path, data, perm)
}
