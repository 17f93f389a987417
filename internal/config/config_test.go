package config

import (
	"os"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/terminal-to-web/ttw/internal/home"
)

func homeWith(t *testing.T, text string) home.Dir {
	t.Helper()
	dir := home.Dir(t.TempDir())
	if err := os.WriteFile(dir.Path(File), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const clean = "{\n\"permissionMode\": \"yolo\",\n\"chrome\": {\"profileDirectory\": \"Zoë\"}\n}\n"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	for name, text := range map[string]string{
		"clean":    clean,
		"BOM":      "\ufeff" + clean,
		"CRLF":     strings.ReplaceAll(clean, "\n", "\r\n"),
		"UTF-16":   utf16,
		"comments": "// mine\n" + strings.Replace(clean, "}\n}", ",}, /* last */\n} // end", 1),
	} {
		config, err := Load(homeWith(t, text))
		if err != nil || config.PermissionMode != "full-auto" || config.Chrome.Browser != "auto" || config.Chrome.ProfileDirectory != "Zoë" {
			t.Errorf("%s: %+v, %v", name, config, err)
		}
	}
}

func TestProblemsAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		"{\n\"chrome\": {\n\"extensionID\": \"x\"}}":    `config.json:3: unknown key "extensionID": did you mean "extensionId"?`,
		`{"permissionMode": "fullauto"}`:                `did you mean "full-auto"?`,
		`{"chrome": {"enabledByDefault": "true"}}`:      "chrome.enabledByDefault must be true or false",
		`{"audit": {"retentionDays": -1}}`:              "audit.retentionDays must be a whole number",
		`{"agents": {"x": {"args": [1]}}}`:              "each of agents.x.args must be text",
		"{\"preset\": \"read\",\n\"preset\": \"edit\"}": "config.json:2: preset is set twice",
		`{"audit": {"retentionDays": 999999}}`:          "audit.retentionDays can be at most 100000",
		`{"webSocket": {"port": 173210}}`:               "webSocket.port can be at most 65535",
		`{"org": {"algorithm": "rs256"}}`:               `did you mean "RS256"?`,
		`{"preset": `:                                   "not valid JSON",
	} {
		if _, err := Load(homeWith(t, text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}

func TestSet(t *testing.T) {
	dir := homeWith(t, "{\n  \"agent\": \"codex\" // mine\n}\n")
	if err := Set(dir, "chrome.enabledByDefault", true); err != nil {
		t.Fatal(err)
	}
	if err := Set(dir, "chrome.browser", "netscape"); err == nil {
		t.Error("a wrong value was written")
	}
	got, _ := os.ReadFile(dir.Path(File))
	if want := "{\n  \"agent\": \"codex\", // mine\n  \"chrome\": {\n    \"enabledByDefault\": true\n  }\n}\n"; string(got) != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
