package audit

import (
	"errors"
	"io/fs"
	"os"
	"slices"
	"time"

	"github.com/terminal-to-web/ttw/internal/auditdir"
	"github.com/terminal-to-web/ttw/internal/auditfile"
	"github.com/terminal-to-web/ttw/internal/home"
)

const (
	filesAtOnce   = 256
	refusedFolder = "refused" // in the outbox
)

// An outbox holds copies of the records that no collector has taken yet.
type outbox struct{ home home.Dir }

func (o outbox) keep(at time.Time, lines string) error { return auditfile.Keep(o.home, at, lines) }

// setAside keeps records that the collector has refused, which only a person sends again.
func (o outbox) setAside(at time.Time, lines string) error {
	return auditfile.Keep(o.home, at, lines, refusedFolder)
}

// refused returns the folder of the records that were set aside, or "" when there are none.
func (o outbox) refused() string {
	folder := o.home.Path(auditfile.Folder, auditfile.Outbox, refusedFolder)
	if files, _ := auditdir.List(folder); len(files) == 0 {
		return ""
	}
	return folder
}

// drain hands over the files, oldest first, and deletes those that were sent. It stops at the first
// that was not, and returns it. The next round starts after that one and sends them singly, so
// that a file which the collector will never take holds up no other.
func (o outbox) drain(after string, send func([]Line) error) (stuck string) {
	files, _ := auditdir.List(o.home.Path(auditfile.Folder, auditfile.Outbox)) // a folder that cannot be read is tried again too
	next, size := 1+slices.IndexFunc(files, func(file auditdir.File) bool { return file.Path == after }), filesAtOnce
	if after != "" {
		size = 1
	}
	for batch := range slices.Chunk(slices.Concat(files[next:], files[:next]), size) {
		if sendFiles(batch, send) != nil {
			return batch[0].Path
		}
	}
	return ""
}

func sendFiles(files []auditdir.File, send func([]Line) error) error {
	var lines []Line
	err := new(Reader).readFiles(files, func(line Line) error {
		lines = append(lines, line)
		return nil
	})
	if err != nil {
		return err
	}
	if err := send(lines); err != nil {
		return err
	}
	for _, file := range files {
		if err := os.Remove(file.Path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}
