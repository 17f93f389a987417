package audit

import (
	"bytes"
	"encoding/json"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/terminal-to-web/ttw/internal/auditdir"
	"github.com/terminal-to-web/ttw/internal/auditfile"
	"github.com/terminal-to-web/ttw/internal/home"
	"github.com/terminal-to-web/ttw/policy"
)

// Line is a record and its text in the file.
type Line struct {
	Record
	JSON []byte
}

// Filter picks records. Its zero value picks all.
type Filter struct {
	Verdicts     []policy.Verdict
	Rule         string
	Agent        string
	Session      string // or the start of one
	Since, Until time.Time
	NoOutcomes   bool
}

func (f Filter) picks(r Record) bool {
	return (len(f.Verdicts) == 0 || slices.Contains(f.Verdicts, r.Verdict)) &&
		(f.Rule == "" || r.names(f.Rule)) &&
		(f.Agent == "" || r.Agent == f.Agent) &&
		strings.HasPrefix(r.Session, f.Session) &&
		(!f.NoOutcomes || r.Event != EventOutcome) &&
		f.overlaps(r.Time, r.Time)
}

// names reports whether a rule had a say in a record, or would have had outside audit mode.
func (r Record) names(rule string) bool {
	return slices.Contains(r.Rules, rule) ||
		r.Trial != nil && slices.ContainsFunc(r.Trial.Findings, func(f policy.Finding) bool { return f.Rule == rule })
}

func (f Filter) overlaps(from, to time.Time) bool {
	return !to.Before(f.Since) && (f.Until.IsZero() || from.Before(f.Until))
}

// Reader reads a home's records, oldest first.
type Reader struct {
	Home   home.Dir
	Filter Filter

	Damaged int // lines so far that were not records
	Newer   int // records so far in a later format than this build knows

	Bytes int64 // read so far by Read; see [Reader.Size]

	tail auditdir.Tail
}

// Read visits the records that the filter picks. Called again, it visits those that were written since.
func (r *Reader) Read(visit func(Line) error) error {
	files, err := r.files()
	if err != nil {
		return err
	}
	return r.readFiles(files, visit)
}

func (r *Reader) readFiles(files []auditdir.File, visit func(Line) error) error {
	return r.tail.Read(files, func(text []byte) error {
		r.Bytes += int64(len(text))
		if line, ok := r.parse(bytes.TrimSpace(text)); ok && r.Filter.picks(line.Record) {
			return visit(line)
		}
		return nil
	})
}

// Size returns how many bytes a first Read has to get through.
func (r *Reader) Size() (size int64) {
	files, _ := r.files() // Read reports the problem
	for _, file := range files {
		if info, err := os.Stat(file.Path); err == nil {
			size += info.Size()
		}
	}
	return size
}

// Skip passes over all that has been written so far, without reading it.
func (r *Reader) Skip() error {
	files, err := auditdir.List(r.Home.Path(auditfile.Folder))
	r.tail.Skip(files)
	return err
}

func (r *Reader) parse(text []byte) (line Line, ok bool) {
	line.JSON = text
	switch err := json.Unmarshal(text, &line.Record); {
	case len(text) == 0:
	case line.Version > Version:
		r.Newer++
	case err != nil || line.Version < 1:
		r.Damaged++
	default:
		return line, true
	}
	return line, false
}
