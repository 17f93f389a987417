// Package auditfile writes the files of the audit log. It stands apart from
// package audit because every hook process links it.
package auditfile

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"time"

	"github.com/terminal-to-web/ttw/internal/home"
)

// The names of the log's files, and the format of their records.
const (
	Folder    = "audit"
	Outbox    = "outbox" // in Folder: copies of the records that no collector has taken yet
	Extension = ".jsonl"
	Version   = 1
)

// NewID makes the ID for a record. It is unique, not secret.
func NewID() string { return fmt.Sprintf("%016x", rand.Uint64()) }

// Append adds a line to the file of its day (UTC). That is one write to a file in
// append mode, so processes need no lock, which a frozen one could hold.
func Append(dir home.Dir, at time.Time, line string) error {
	// Opening it each time costs microseconds, and a file that was moved or deleted loses no later record.
	open := func() (*os.File, error) {
		return os.OpenFile(dayFile(dir, at), os.O_RDWR|os.O_APPEND|os.O_CREATE, 0o600)
	}
	f, err := open()
	if errors.Is(err, fs.ErrNotExist) {
		if _, err = dir.Make(Folder); err == nil {
			f, err = open()
		}
	}
	if err != nil {
		return err
	}
	if endsMidLine(f) {
		line = "\n" + line
	}
	_, err = f.WriteString(line)
	return errors.Join(err, f.Close())
}

func dayFile(dir home.Dir, at time.Time) string {
	return dir.Path(Folder, at.UTC().Format(time.DateOnly)+Extension)
}

// endsMidLine reports whether a full disk or a crash left half a line, which
// must not swallow the next record. A file that is still growing only seems to
// have one: another process is in the middle of its write.
func endsMidLine(f *os.File) bool {
	var last [1]byte
	for seen := int64(0); ; time.Sleep(50 * time.Millisecond) {
		info, err := f.Stat()
		if err != nil || info.Size() == 0 {
			return false
		}
		if _, err := f.ReadAt(last[:], info.Size()-1); err != nil || last[0] == '\n' {
			return false
		}
		if info.Size() == seen {
			return true
		}
		seen = info.Size()
	}
}

// Keep puts lines in the outbox or a folder under it, in a file that appears only when it is whole.
func Keep(dir home.Dir, at time.Time, lines string, under ...string) error {
	outbox, err := dir.Make(append([]string{Folder, Outbox}, under...)...)
	if err != nil {
		return err
	}
	path := filepath.Join(outbox, at.UTC().Format("2006-01-02T150405.000-")+NewID())
	if err := os.WriteFile(path, []byte(lines), 0o600); err != nil {
		_ = os.Remove(path)
		return err
	}
	return os.Rename(path, path+Extension)
}

// Probe tells why a record could not be written now, or is nil. It leaves nothing behind.
func Probe(dir home.Dir) error {
	if today, err := os.OpenFile(dayFile(dir, time.Now()), os.O_WRONLY|os.O_APPEND, 0); err == nil {
		_, err = today.Write(nil)
		if err := errors.Join(err, today.Close()); err != nil {
			return err
		}
	} else if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for _, folder := range []string{dir.Path(Folder), dir.Path()} {
		f, err := os.CreateTemp(folder, "probe")
		if errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return err
		}
		_, err = f.Write(make([]byte, 8<<10)) // more than fits in an inode
		return errors.Join(err, f.Close(), os.Remove(f.Name()))
	}
	return nil
}
