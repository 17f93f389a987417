package repl

import (
	"encoding/json"
	"os"
	"slices"
	"strings"

	"github.com/terminal-to-web/ttw/internal/atomicfile"
	"github.com/terminal-to-web/ttw/policy/secrets"
)

const (
	historyVersion = 1
	historyLength  = 500
	maxRemembered  = 8 << 10
)

// history is the lines that were entered, oldest first.
type history struct {
	path  string
	lines []string
	at    int    // the line that is shown; len(lines) for the draft
	draft string // what was being typed before the first step back
}

type historyFile struct {
	Version int      `json:"version"`
	Lines   []string `json:"lines"`
}

func loadHistory(path string) *history {
	lines := readHistory(path)
	return &history{path: path, lines: lines, at: len(lines)}
}

// readHistory gives no lines for a file that is missing or damaged.
func readHistory(path string) []string {
	var file historyFile
	if data, err := os.ReadFile(path); err != nil || json.Unmarshal(data, &file) != nil || file.Version != historyVersion {
		return nil
	}
	return file.Lines
}

func (h *history) add(line string) {
	if n := len(h.lines); n == 0 || h.lines[n-1] != line {
		h.lines = append(h.lines, line)
		h.store(line)
	}
	h.at, h.draft = len(h.lines), ""
}

// store adds to what the file has now, as another REPL may be open. A tool's arguments may be a password.
func (h *history) store(line string) {
	if len(line) > maxRemembered || strings.HasPrefix(line, "/tool ") && slices.ContainsFunc([]string{`"text"`, `"promptText"`}, func(key string) bool {
		return strings.Contains(line, key)
	}) {
		return
	}
	lines := append(readHistory(h.path), secrets.Text(line))
	data, _ := json.Marshal(historyFile{Version: historyVersion, Lines: lines[max(0, len(lines)-historyLength):]})
	_ = atomicfile.Write(h.path, data, 0o600) // a lost history is not worth interrupting for
}

// move steps through the history from the text that is shown, and gives the text to show.
func (h *history) move(by int, shown string) string {
	if h.at == len(h.lines) {
		h.draft = shown
	}
	if h.at = min(max(h.at+by, 0), len(h.lines)); h.at == len(h.lines) {
		return h.draft
	}
	return h.lines[h.at]
}
