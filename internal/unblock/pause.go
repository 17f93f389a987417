package unblock

import (
	"encoding/json"
	"os"
	"time"

	"github.com/terminal-to-web/ttw/internal/atomicfile"
	"github.com/terminal-to-web/ttw/internal/home"
)

type pause struct {
	Version int       `json:"version"`
	Until   time.Time `json:"until"`
}

func pauseFile(dir home.Dir) string { return dir.Path("run", "pause.json") }

// Pause makes the guard defer until a time. A time that has passed ends a pause.
func Pause(dir home.Dir, until time.Time) error {
	if !until.After(time.Now()) {
		return os.RemoveAll(pauseFile(dir))
	}
	data, err := json.Marshal(pause{format, until})
	if err != nil {
		return err
	}
	return atomicfile.Write(pauseFile(dir), data, 0o600)
}

// PausedUntil returns when the pause ends, or the zero time when there is none that can be read.
func PausedUntil(dir home.Dir) time.Time {
	var stored pause
	data, err := os.ReadFile(pauseFile(dir))
	if err != nil || json.Unmarshal(data, &stored) != nil || stored.Version != format || time.Now().After(stored.Until) {
		return time.Time{}
	}
	return stored.Until
}
