package chrome

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/terminal-to-web/ttw/internal/config"
	"github.com/terminal-to-web/ttw/internal/disk"
	"github.com/terminal-to-web/ttw/internal/home"
	"github.com/terminal-to-web/ttw/internal/launch"
)

const installFormat = 1

// ErrNotInstalled is in the chain of [CheckHost]'s error when no browser can find the host.
var ErrNotInstalled = errors.New("the native host is not installed")

// installation records what Install did. The service and a later `--undo` may
// have another environment, and could not work out the same paths.
type installation struct {
	Format    int      `json:"format"`
	Program   string   `json:"program"`
	Manifests []string `json:"manifests"`
}

func hostDir(dir home.Dir) string    { return dir.Path("chrome", "native-host") }
func recordPath(dir home.Dir) string { return filepath.Join(hostDir(dir), "installed.json") }

// Launcher returns the script that the browsers run to start the installed host.
func Launcher(dir home.Dir) string { return launcherIn(hostDir(dir)) }

// Install writes out the extension, and registers the native host with Chrome,
// Chromium, Brave, Edge and chrome.userDataDir. It returns the paths that it changed.
func Install(dir home.Dir) (changed []string, err error) {
	settings, err := config.Load(dir)
	if err != nil {
		return nil, err
	}
	program, err := launch.Program("runner")
	if err != nil {
		return nil, err
	}
	return Host{Home: dir, Program: program, Settings: settings.Chrome}.Install(os.Environ())
}

// Install is [Install] for the user with that environment. It goes on after a
// failure, as one browser's folder should not cost the others.
func (h Host) Install(env []string) (changed []string, failures error) {
	if _, err := h.Home.Make("chrome"); err != nil {
		return nil, err
	}
	step := func(path string, write func(string) (bool, error)) {
		wrote, err := write(path)
		failures = errors.Join(failures, err)
		if wrote && err == nil {
			changed = append(changed, path)
		}
	}
	launcher, manifests := launcherIn(hostDir(h.Home)), system{runtime.GOOS, env}.manifests(h)
	step(ExtensionDir(h.Home), WriteExtension)
	step(launcher, h.writeLauncher)
	for _, path := range manifests {
		step(path, func(path string) (bool, error) { return h.writeManifest(path, launcher) })
	}

	var earlier installation
	_ = readJSON(recordPath(h.Home), &earlier) // there is none at first
	all := slices.Compact(slices.Sorted(slices.Values(slices.Concat(earlier.Manifests, manifests))))
	_, err := writeJSON(recordPath(h.Home), installation{Format: installFormat, Program: h.Program, Manifests: all})
	return changed, errors.Join(failures, err, register(manifests[0]))
}

// manifests lists where the host's manifest goes. On Windows there is one, which the registry names.
func (s system) manifests(h Host) []string {
	if s.os == "windows" {
		return []string{filepath.Join(hostDir(h.Home), hostName+".json")}
	}
	var paths []string
	for _, b := range brands {
		for _, data := range s.dataDirs(b) {
			paths = append(paths, manifestIn(data))
		}
	}
	if custom := s.customDataDir(h.Settings); custom != "" {
		paths = append(paths, manifestIn(custom))
	}
	return paths
}

// Uninstall removes what [Install] wrote, and returns those paths. A manifest
// that another ttw home has since taken over stays.
func Uninstall(dir home.Dir) (removed []string, failures error) {
	var record installation
	_ = readJSON(recordPath(dir), &record) // without it, the usual places are all that we know
	for _, path := range slices.Concat(record.Manifests, thisSystem().manifests(Host{Home: dir})) {
		var found manifest
		if readJSON(path, &found) != nil || found.Path != launcherIn(hostDir(dir)) {
			continue
		}
		if err := errors.Join(os.Remove(path), unregister(path)); err != nil {
			failures = errors.Join(failures, err)
			continue
		}
		removed = append(removed, path)
		removeEmpty(filepath.Dir(path))
	}
	for _, folder := range []string{hostDir(dir), ExtensionDir(dir)} {
		if disk.Exists(folder) {
			removed, failures = append(removed, folder), errors.Join(failures, os.RemoveAll(folder))
		}
	}
	return removed, failures
}

// removeEmpty removes the folders that were made for the manifest of a browser that has never run.
func removeEmpty(hosts string) {
	data := filepath.Dir(hosts)
	if os.Remove(hosts) == nil && os.Remove(data) == nil && filepath.Base(filepath.Dir(data)) == "BraveSoftware" {
		_ = os.Remove(filepath.Dir(data)) // it stays if it holds anything
	}
}

// CheckHost returns nil if a browser can start the native host, and otherwise says what is broken and the fix.
func CheckHost(dir home.Dir) error {
	settings, err := config.Load(dir)
	if err != nil {
		return err
	}
	if err := (Host{Home: dir, Settings: settings.Chrome}).check(thisSystem()); err != nil {
		return fmt.Errorf("%w: run `runner setup`", err)
	}
	return nil
}

func (h Host) check(here system) error {
	var record installation
	if readJSON(recordPath(h.Home), &record) != nil || !slices.ContainsFunc(record.Manifests, disk.Exists) {
		return ErrNotInstalled
	}
	if custom := here.customDataDir(h.Settings); custom != "" && here.os != "windows" {
		record.Manifests = []string{manifestIn(custom)}
		if !disk.Exists(manifestIn(custom)) {
			return fmt.Errorf("%w in chrome.userDataDir, %s", ErrNotInstalled, custom)
		}
	}
	for _, path := range record.Manifests {
		if err := h.checkManifest(path); err != nil {
			return err
		}
	}
	for _, program := range []string{launcherIn(hostDir(h.Home)), record.Program} {
		if _, err := exec.LookPath(program); err != nil {
			return fmt.Errorf("the native host cannot start, as %s is missing or not executable", program)
		}
	}
	return nil
}

func (h Host) checkManifest(path string) error {
	var found manifest
	err := readJSON(path, &found)
	switch {
	case errors.Is(err, fs.ErrNotExist) && !disk.Exists(filepath.Join(filepath.Dir(filepath.Dir(path)), "Local State")):
		return nil // that browser has never run
	case err != nil:
		return fmt.Errorf("the host manifest %s cannot be read (%w)", path, err)
	case found.Path != launcherIn(hostDir(h.Home)):
		return fmt.Errorf("the host manifest %s belongs to another installation, %s", path, found.Path)
	case !slices.Contains(found.AllowedOrigins, PageURL(h.Settings, "")):
		return fmt.Errorf("the host manifest %s does not admit extension %s", path, ExtensionID(h.Settings))
	}
	return nil
}
