// Package chrome knows where the Chromium family keeps its things: it finds a
// browser, writes out the extension and its native host, opens a page in the
// user's browser, and launches a throwaway one. Only Linux is tested.
package chrome

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/terminal-to-web/ttw/internal/config"
	"github.com/terminal-to-web/ttw/internal/pathname"
)

// brand is one browser, with its places on each system.
type brand struct {
	name        string
	programs    []string // on PATH
	linuxData   string   // in ~/.config
	macApp      string   // in /Applications
	macData     []string // in ~/Library/Application Support
	windowsExe  string   // in Program Files or the local application data
	windowsData string   // in the local application data, and also the registry key
}

// brands is in the order that "auto" tries them.
var brands = []brand{
	{
		name: "chrome", programs: []string{"google-chrome", "google-chrome-stable"}, linuxData: "google-chrome",
		macApp: "Google Chrome", macData: []string{"Google/Chrome", "Google/ChromeForTesting"},
		windowsExe: "chrome.exe", windowsData: `Google\Chrome`,
	},
	{
		name: "edge", programs: []string{"microsoft-edge", "microsoft-edge-stable"}, linuxData: "microsoft-edge",
		macApp: "Microsoft Edge", macData: []string{"Microsoft Edge"},
		windowsExe: "msedge.exe", windowsData: `Microsoft\Edge`,
	},
	{
		name: "brave", programs: []string{"brave-browser", "brave"}, linuxData: "BraveSoftware/Brave-Browser",
		macApp: "Brave Browser", macData: []string{"BraveSoftware/Brave-Browser"},
		windowsExe: "brave.exe", windowsData: `BraveSoftware\Brave-Browser`,
	},
	{
		name: "chromium", programs: []string{"chromium", "chromium-browser"}, linuxData: "chromium",
		macApp: "Chromium", macData: []string{"Chromium"},
		windowsExe: "chrome.exe", windowsData: "Chromium",
	},
}

// system is an operating system and an environment on it, which need not be this process's.
type system struct {
	os  string
	env []string
}

func thisSystem() system { return system{runtime.GOOS, os.Environ()} }

func (s system) getenv(name string) string {
	for _, entry := range slices.Backward(s.env) {
		if key, value, _ := strings.Cut(entry, "="); key == name || s.os == "windows" && strings.EqualFold(key, name) {
			return value
		}
	}
	return ""
}

// dataDirs returns a browser's default user data folders.
func (s system) dataDirs(b brand) []string {
	switch s.os {
	case "darwin":
		var dirs []string
		for _, dir := range b.macData {
			dirs = append(dirs, filepath.Join(s.getenv("HOME"), "Library", "Application Support", dir))
		}
		return dirs
	case "windows":
		return []string{filepath.Join(s.getenv("LOCALAPPDATA"), b.windowsData, "User Data")}
	}
	return []string{filepath.Join(cmp.Or(s.getenv("XDG_CONFIG_HOME"), filepath.Join(s.getenv("HOME"), ".config")), b.linuxData)}
}

// customDataDir returns chrome.userDataDir, or "" if it is not set.
func (s system) customDataDir(settings config.Chrome) string { return s.expand(settings.UserDataDir) }

func (s system) expand(path string) string {
	return pathname.Expand(cmp.Or(s.getenv("HOME"), s.getenv("USERPROFILE")), path)
}

// places lists where a browser's program may be.
func (s system) places(b brand) []string {
	var paths []string
	switch s.os {
	case "darwin":
		for _, root := range []string{"/", s.getenv("HOME")} {
			paths = append(paths, filepath.Join(root, "Applications", b.macApp+".app", "Contents", "MacOS", b.macApp))
		}
	case "windows":
		for _, root := range []string{"PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA"} {
			paths = append(paths, filepath.Join(s.getenv(root), b.windowsData, "Application", b.windowsExe))
		}
	}
	for _, program := range b.programs {
		paths = append(paths, s.onPath(program)...)
	}
	return paths
}

func (s system) onPath(program string) []string {
	var paths []string
	for _, dir := range filepath.SplitList(s.getenv("PATH")) {
		paths = append(paths, filepath.Join(dir, program))
	}
	return paths
}

// find returns the program of the configured browser. For "auto", a preferred one comes first.
func (s system) find(settings config.Chrome, preferred func(brand) bool) (string, error) {
	if settings.Path != "" {
		if path := firstProgram(append(s.onPath(settings.Path), s.expand(settings.Path))); path != "" {
			return path, nil
		}
		return "", fmt.Errorf("chrome.path in config.json is %q, which is not a program", settings.Path)
	}
	var first, rest []string
	for _, b := range chosen(settings) {
		if preferred(b) {
			first = append(first, s.places(b)...)
		} else {
			rest = append(rest, s.places(b)...)
		}
	}
	if path := firstProgram(append(first, rest...)); path != "" {
		return path, nil
	}
	if len(chosen(settings)) == 1 {
		return "", fmt.Errorf("chrome.browser in config.json is %q, which was not found: install it, or set chrome.path", settings.Browser)
	}
	return "", errors.New("found no Chrome, Chromium, Brave or Edge: install one, or set chrome.path in config.json")
}

// chosen returns the browsers that chrome.browser allows.
func chosen(settings config.Chrome) []brand {
	if i := slices.IndexFunc(brands, func(b brand) bool { return b.name == settings.Browser }); i >= 0 {
		return brands[i : i+1]
	}
	return brands
}

func firstProgram(paths []string) string {
	for _, path := range paths {
		if _, err := exec.LookPath(path); err == nil && filepath.IsAbs(path) {
			return path
		}
	}
	return ""
}

// baseFlags are given to every browser that we start.
func baseFlags(settings config.Chrome) []string {
	flags := slices.Clone(settings.Args)
	if os.Geteuid() == 0 {
		flags = append(flags, "--no-sandbox") // Chromium does not start as root without it
	}
	return flags
}

func (s system) hasDisplay() bool {
	return s.os == "darwin" || s.os == "windows" || s.getenv("DISPLAY") != "" || s.getenv("WAYLAND_DISPLAY") != ""
}
