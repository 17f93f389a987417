package audit

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"sync"
	"time"

	"github.com/terminal-to-web/ttw/internal/home"
)

const (
	folder    = "audit"
	extension = ".jsonl"
	day       = 24 * time.Hour
)

// dayFiles appends lines to a file for each day (UTC). A line is one write to a
// file in append mode, so processes need no lock, which a frozen one could hold.
type dayFiles struct {
	home      home.Dir
	retention time.Duration

	mu    sync.Mutex
	today string // the file that old ones were last removed for
}

func (d *dayFiles) append(at time.Time, line string) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	name := at.Format(time.DateOnly) + extension
	if name != d.today {
		d.today = name
		d.removeOld(at)
	}
	// Opening it each time costs microseconds, and a file that was moved or deleted loses no later record.
	f, err := d.open(name)
	if err != nil {
		return err
	}
	if endsMidLine(f) {
		line = "\n" + line
	}
	_, err = f.WriteString(line)
	return errors.Join(err, f.Close())
}

func (d *dayFiles) open(name string) (*os.File, error) {
	open := func() (*os.File, error) {
		return os.OpenFile(d.home.Path(folder, name), os.O_RDWR|os.O_APPEND|os.O_CREATE, 0o600)
	}
	if f, err := open(); !errors.Is(err, fs.ErrNotExist) {
		return f, err
	}
	if _, err := d.home.Make(folder); err != nil {
		return nil, err
	}
	return open()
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

// removeOld deletes the files, sent or not, whose whole day is past the retention.
// One that cannot be deleted now is tried again tomorrow.
func (d *dayFiles) removeOld(now time.Time) {
	if d.retention <= 0 {
		return
	}
	for _, dir := range []string{d.home.Path(folder), d.home.Path(folder, outboxFolder)} {
		files, _ := datedFiles(dir)
		for _, file := range files {
			if now.Sub(file.day.Add(day)) > d.retention {
				_ = os.Remove(file.path)
			}
		}
	}
}

// ownName is what follows the date in the name of a day's file or one in the outbox. Other files are the user's.
var ownName = regexp.MustCompile(`^(T[\d.]+-\w+)?\.jsonl$`)

type datedFile struct {
	path string
	day  time.Time
}

// datedFiles lists the files of records in a folder, oldest first.
func datedFiles(dir string) ([]datedFile, error) {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var files []datedFile
	for _, entry := range entries {
		name := entry.Name()
		date, err := time.Parse(time.DateOnly, name[:min(len(name), len(time.DateOnly))])
		if err == nil && ownName.MatchString(name[len(time.DateOnly):]) {
			files = append(files, datedFile{filepath.Join(dir, name), date})
		}
	}
	return files, nil
}
