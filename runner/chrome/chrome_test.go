package chrome

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/terminal-to-web/ttw/internal/atomicfile"
	"github.com/terminal-to-web/ttw/internal/config"
	"github.com/terminal-to-web/ttw/internal/disk"
	"github.com/terminal-to-web/ttw/internal/home"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, path, content string) string {
	t.Helper()
	must(t, atomicfile.Write(path, []byte(content), 0o700))
	return path
}

// installed sets a host up for a scratch user whose home has an awkward name.
func installed(t *testing.T) (user string, host Host) {
	t.Helper()
	user = filepath.Join(t.TempDir(), "it's $my home")
	t.Setenv("HOME", user)
	t.Setenv("XDG_CONFIG_HOME", "")
	host = Host{Home: home.Dir(filepath.Join(user, ".ttw")), Program: write(t, user+"/bin/runner", "#!/bin/sh\nprintf '%s|' \"$@\"\n")}
	_, err := host.Install(os.Environ())
	must(t, err)
	return user, host
}

func TestInstallAndUninstall(t *testing.T) {
	user, host := installed(t)
	for _, browser := range []string{"google-chrome", "chromium", "BraveSoftware/Brave-Browser", "microsoft-edge"} {
		var found manifest
		must(t, readJSON(manifestIn(user+"/.config/"+browser), &found))
		got, err := exec.CommandContext(t.Context(), found.Path, "origin").Output()
		if want := "native-host|--home|" + string(host.Home) + "|origin|"; err != nil || string(got) != want {
			t.Errorf("%s ran %q (%v), want %q", browser, got, err, want)
		}
	}
	must(t, CheckHost(host.Home))

	host.Settings.UserDataDir = "~/custom"
	if changed, err := host.Install(os.Environ()); err != nil || !slices.Equal(changed, []string{manifestIn(user + "/custom")}) {
		t.Errorf("a second install changed %v, %v", changed, err)
	}

	theirs := write(t, manifestIn(user+"/.config/chromium"), `{"path": "/another/home"}`)
	_, err := Uninstall(host.Home)
	must(t, err)
	left, err := os.ReadDir(user + "/.config")
	if err != nil || len(left) != 1 || !disk.Exists(theirs) || disk.Exists(user+"/custom") || disk.Exists(ExtensionDir(host.Home)) {
		t.Errorf("left behind: %v, %v", left, err)
	}
	if err := CheckHost(host.Home); !errors.Is(err, ErrNotInstalled) {
		t.Errorf("got %v", err)
	}
}

func TestCheckHostNamesTheProblem(t *testing.T) {
	for want, files := range map[string]map[string]string{
		"belongs to another installation, /x": {".config/chromium/NativeMessagingHosts/ttw.runner.json": `{"path": "/x"}`},
		"cannot be read":                      {".config/chromium/NativeMessagingHosts/ttw.runner.json": "", ".config/chromium/Local State": "{}"},
		"bin/runner is missing":               {"bin/runner": ""},
		"does not admit extension abc":        {".ttw/config.json": `{"chrome": {"extensionId": "abc"}}`},
		"not installed in chrome.userDataDir": {".ttw/config.json": `{"chrome": {"userDataDir": "~/other"}}`},
	} {
		user, host := installed(t)
		for name, content := range files {
			if path := write(t, filepath.Join(user, name), content); content == "" {
				must(t, os.Remove(path))
			}
		}
		if err := CheckHost(host.Home); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "runner setup") {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestTidyBringsTheFilesUpToDate(t *testing.T) {
	_, host := installed(t)
	worker := write(t, filepath.Join(ExtensionDir(host.Home), "worker", "main.js"), "old")
	stale := write(t, filepath.Join(ExtensionDir(host.Home), "worker", "gone.js"), "old")
	profile := write(t, host.Home.Path("chrome", launchFolder, "X", "browser.log"), "")
	must(t, Tidy(host.Home))
	if data, _ := os.ReadFile(worker); string(data) == "old" || disk.Exists(stale) || disk.Exists(profile) {
		t.Error("an old file is still there")
	}
}

func TestFindPrefersTheBrowserThatHasTheExtension(t *testing.T) {
	user, host := installed(t)
	t.Setenv("PATH", user+"/bin")
	for _, name := range []string{"google-chrome", "brave", "chromium", "own"} {
		write(t, user+"/bin/"+name, "#!/bin/sh\n")
	}
	expect := func(settings config.Chrome, want string) {
		t.Helper()
		if got, err := findBrowser(settings); !strings.HasSuffix(got, want) && (err == nil || !strings.Contains(err.Error(), want)) {
			t.Errorf("%+v: got %q, %v; want %q", settings, got, err, want)
		}
	}
	expect(config.Chrome{}, "/google-chrome")
	expect(config.Chrome{Browser: "chromium"}, "/chromium")
	expect(config.Chrome{Browser: "edge"}, `"edge", which was not found`)
	expect(config.Chrome{Path: "~/bin/own"}, "/own")
	expect(config.Chrome{Path: "/nowhere"}, "not a program")

	before := ExtensionDetected(host.Home)
	write(t, user+"/.config/BraveSoftware/Brave-Browser/Profile 1/Preferences", `{"`+ExtensionID(config.Chrome{})+`": {}}`)
	if before || !ExtensionDetected(host.Home) {
		t.Error("the extension must be detected once a profile has it, and not before")
	}
	expect(config.Chrome{}, "/brave")
	expect(config.Chrome{ProfileDirectory: "Default"}, "/google-chrome")
}

func TestOpenUsesTheConfiguredProfile(t *testing.T) {
	user, host := installed(t)
	write(t, user+"/browser", "#!/bin/sh\nprintf '%s|' \"$@\" > \"$HOME/args\"\n")
	write(t, host.Home.Path(config.File), `{"chrome": {"path": "~/browser", "userDataDir": "/d", "profileDirectory": "P 1"}}`)
	must(t, Open(host.Home, "http://a.test/"))
	if got, _ := os.ReadFile(user + "/args"); !strings.HasSuffix(string(got), "--user-data-dir=/d|--profile-directory=P 1|http://a.test/|") {
		t.Errorf("got %q", got)
	}
}

func TestTheOtherSystems(t *testing.T) {
	host := Host{Home: "/u/.ttw", Program: `C:\100%\runner.exe`}
	want := "/u/Library/Application Support/Google/ChromeForTesting/NativeMessagingHosts/ttw.runner.json"
	if got := (system{"darwin", []string{"HOME=/u"}}).manifests(host); !slices.Contains(got, want) {
		t.Errorf("macOS: %v", got)
	}
	if got := (system{"windows", []string{"ProgramFiles=/pf"}}).places(brands[0])[0]; got != `/pf/Google\Chrome/Application/chrome.exe` {
		t.Errorf("Windows: %s", got)
	}
	if got := host.script("windows"); !strings.Contains(got, `"C:\100%%\runner.exe" native-host --home "/u/.ttw" %*`) {
		t.Errorf("Windows: %s", got)
	}
}
