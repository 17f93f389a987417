package chrome

import (
	"encoding/json"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/terminal-to-web/ttw/internal/config"
	"github.com/terminal-to-web/ttw/internal/home"
)

// hostName is what the extension asks Chrome for.
const hostName = "ttw.runner"

type manifest struct {
	Name           string   `json:"name"`
	Description    string   `json:"description"`
	Path           string   `json:"path"`
	Type           string   `json:"type"`
	AllowedOrigins []string `json:"allowed_origins"`
}

// Host is a native host: a script that starts `runner native-host` for one ttw home.
// Chrome passes no arguments of ours to a host, hence the script.
type Host struct {
	Home     home.Dir
	Program  string // the absolute path of runner
	Settings config.Chrome
}

// writeInto makes a browser with that user data folder start this host, with no file outside the folder.
func (h Host) writeInto(dataDir string) error {
	launcher := launcherIn(dataDir)
	if _, err := h.writeLauncher(launcher); err != nil {
		return err
	}
	_, err := h.writeManifest(manifestIn(dataDir), launcher)
	return err
}

func (h Host) writeLauncher(path string) (changed bool, err error) {
	if changed, err = writeIfChanged(path, []byte(h.script(runtime.GOOS)), 0o700); err != nil {
		return changed, err
	}
	return changed, os.Chmod(path, 0o700) //nolint:gosec // Chrome has to run it.
}

func (h Host) script(goos string) string {
	if goos == "windows" {
		quote := func(word string) string { return `"` + strings.ReplaceAll(word, "%", "%%") + `"` }
		return "@echo off\r\nchcp 65001 >nul\r\n" + quote(h.Program) + " native-host --home " + quote(string(h.Home)) + " %*\r\n"
	}
	quote := func(word string) string { return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'" }
	return "#!/bin/sh\nexec " + quote(h.Program) + " native-host --home " + quote(string(h.Home)) + ` "$@"` + "\n"
}

func (h Host) writeManifest(path, launcher string) (changed bool, err error) {
	content := manifest{Name: hostName, Description: "ttw runner", Path: launcher, Type: "stdio"}
	for _, origin := range Origins(h.Settings) {
		content.AllowedOrigins = append(content.AllowedOrigins, origin+"/")
	}
	return writeJSON(path, content)
}

func launcherIn(dir string) string {
	if runtime.GOOS == "windows" {
		return filepath.Join(dir, "ttw-host.bat")
	}
	return filepath.Join(dir, "ttw-host.sh")
}

func manifestIn(dataDir string) string {
	return filepath.Join(dataDir, "NativeMessagingHosts", hostName+".json")
}

func writeJSON(path string, value any) (changed bool, err error) {
	data, err := json.MarshalIndent(value, "", "  ")
	if err != nil {
		return false, err
	}
	return writeIfChanged(path, append(data, '\n'), 0o600)
}

func readJSON(path string, value any) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, value)
}
