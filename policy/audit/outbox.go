package audit

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/terminal-to-web/ttw/internal/home"
)

const outboxFolder = "outbox"

// An outbox holds copies of the records that no collector has taken yet.
type outbox struct{ home home.Dir }

// keep puts lines in a file of their own, which appears only when it is whole.
func (o outbox) keep(at time.Time, lines string) error {
	dir, err := o.home.Make(folder, outboxFolder)
	if err != nil {
		return err
	}
	path := filepath.Join(dir, at.Format("2006-01-02T150405.000-")+NewID())
	if err := os.WriteFile(path, []byte(lines), 0o600); err != nil {
		_ = os.Remove(path)
		return err
	}
	return os.Rename(path, path+extension)
}

// drain hands over the files, oldest first, and deletes each that was sent. It stops at the first
// that was not, and returns it. The next round starts after that one, so that a
// file which the collector will never take holds up no other.
func (o outbox) drain(after string, send func([]Line) error) (stuck string) {
	files, _ := datedFiles(o.home.Path(folder, outboxFolder)) // a folder that cannot be read is tried again too
	next := 1 + slices.IndexFunc(files, func(file datedFile) bool { return file.path == after })
	for _, file := range slices.Concat(files[next:], files[:next]) {
		var lines []Line
		_, err := (&Reader{}).readFile(file.path, 0, func(line Line) error {
			lines = append(lines, line)
			return nil
		})
		if err == nil {
			err = send(lines)
		}
		if err == nil {
			err = os.Remove(file.path)
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return file.path
		}
	}
	return ""
}
