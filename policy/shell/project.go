package shell

import (
	"io"
	"os"
	"strings"

	"mvdan.cc/sh/v3/pattern"

	"github.com/terminal-to-web/ttw/internal/textfile"
)

const (
	maxFileBytes = 256 << 10 // of a file that is read for what is inside scripts and tasks
	headBytes    = 512       // that hold a #! line
)

// FileReader is an [FS] whose files can be read. Names are followed only on one.
type FileReader interface {
	// ReadFile gives the start of a regular file, up to limit bytes.
	ReadFile(path string, limit int) (content []byte, ok bool)
}

func (realFS) ReadFile(name string, limit int) ([]byte, bool) {
	if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() { // opening a pipe would block
		return nil, false
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, false
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, int64(limit)))
	return content, err == nil
}

// project is the disk and the variables, as a program that runs tasks would see them.
type project struct{ *world }

// readable resolves a file of the project, if the agent could read it too.
func (p project) readable(file string) (string, bool) {
	if file == "" || p.env.Readable == nil {
		return "", false
	}
	at := p.disk.resolve("/", file, true)
	return at.path, at.exists && !at.IsDir && p.env.Readable(at.path) && (at.path == file || p.env.Readable(file))
}

func (p project) Read(file string) (string, bool) {
	resolved, ok := p.readable(file)
	if !ok {
		return "", false
	}
	return p.ReadConfig(resolved)
}

func (p project) ReadConfig(file string) (string, bool) {
	content, ok := p.bytes(file, maxFileBytes+1)
	if len(content) > maxFileBytes {
		p.PastLimit()
		return "", false
	}
	content, err := textfile.Decode(content)
	return strings.ReplaceAll(string(content), "\r\n", "\n"), ok && err == nil
}

// head gives the start of a file of the project, of any size.
func (p project) head(file string) string {
	resolved, ok := p.readable(file)
	if !ok {
		return ""
	}
	content, _ := p.bytes(resolved, headBytes)
	content, _ = textfile.Decode(content) // a program that is no text has no #! line
	return string(content)
}

func (p project) bytes(file string, limit int) ([]byte, bool) {
	p.spend(16 * stepCost)
	reader, ok := p.disk.fs.(FileReader)
	if !ok {
		return nil, false
	}
	content, ok := reader.ReadFile(file, limit)
	p.spend(len(content))
	return content, ok
}

func (p project) PastLimit() { p.cut = true }

func (p project) Exists(file string) bool {
	p.spend(stepCost)
	return p.disk.resolve("/", file, true).exists
}

func (p project) Glob(dir, glob string) []string {
	p.spend(stepCost)
	if !pattern.HasMeta(glob, 0) {
		return []string{glob}
	}
	g := globber{disk: p.disk, dir: dir}
	matches := g.expand(glob)
	if g.partial {
		p.PastLimit()
	}
	return matches
}

func (p project) Getenv(name string) (string, bool) {
	b := p.lookup(p.st, name)
	if !b.exported || len(b.options) != 1 || len(b.options[0]) != 1 {
		return "", false
	}
	return b.options[0][0].text, !b.options[0][0].unknown
}

func (p project) Spend(bytes int) { p.spend(bytes) }
