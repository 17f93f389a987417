package git

import (
	"crypto/sha1"

	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"hash"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	lru "github.com/hashicorp/golang-lru/v2" //nolint:gosec // Git names its objects by it.

	"github.com/terminal-to-web/ttw/internal/disk"
)

// The format is in gitformat-index(5). It is read here, and not by go-git, as that
// takes no SHA-256 repository, and a decision must not wait while each entry is copied.

const (
	maxIndex = 32 << 20 // bytes: about 300,000 files

	// Offsets in an entry.
	mtimeAt = 8
	modeAt  = 24
	sizeAt  = 36
	hashAt  = 40

	extendedFlag = 0x4000
	stageFlags   = 0x3000
)

var (
	errIndex = errors.New("git's index is damaged, split or of a later version")

	indexes, _ = lru.New[string, *index](4) // by path
)

type index struct {
	file    fs.FileInfo
	newHash func() hash.Hash
	entries []entry         // sorted by name
	written map[string]bool // the folders, as "" or "a/b/", with nothing staged since git last wrote their tree
}

type entry struct{ name, fields string }

func (e entry) number(at int) uint32 { return binary.BigEndian.Uint32([]byte(e.fields[at : at+4])) }

func (e entry) flags() uint16 { return binary.BigEndian.Uint16([]byte(e.fields[len(e.fields)-2:])) }

func (r *Repo) readIndex() (*index, error) {
	path := filepath.Join(r.dir, "index")
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return &index{}, nil
	} else if err != nil {
		return nil, err
	}
	if kept, ok := indexes.Get(path); ok && disk.Unchanged(kept.file, info) {
		return kept, nil
	}
	data, err := disk.ReadPlain(path, maxIndex)
	if err != nil {
		return nil, err
	}
	x := &index{file: info, newHash: sha1.New}
	if r.Setting("extensions.objectformat") == "sha256" {
		x.newHash = sha256.New
	}
	if err := x.parse(string(data)); err != nil {
		return nil, err
	}
	indexes.Add(path, x)
	return x, nil
}

// reader takes parts off the front of a text. Past its end it gives zeros, and has failed.
type reader struct {
	rest   string
	failed bool
}

func (r *reader) take(n int) (part string) {
	if n < 0 || n > len(r.rest) {
		r.rest, r.failed = "", true
		return strings.Repeat("\x00", 128)[:min(max(n, 0), 128)]
	}
	part, r.rest = r.rest[:n], r.rest[n:]
	return part
}

func (r *reader) until(end string) (part string) {
	part, rest, found := strings.Cut(r.rest, end)
	r.rest, r.failed = rest, r.failed || !found
	return part
}

func (r *reader) number() int { return int(binary.BigEndian.Uint32([]byte(r.take(4)))) }

// offset reads a number as pack files write it. Two bytes reach past the longest path.
func (r *reader) offset() int {
	first := int(r.take(1)[0])
	if first < 0x80 {
		return first
	}
	return (first&0x7f+1)<<7 | int(r.take(1)[0])
}

func (x *index) parse(data string) error {
	r, hashSize := &reader{rest: data}, x.newHash().Size()
	signature, version, count := r.take(4), r.number(), r.number()
	if signature != "DIRC" || version < 2 || version > 4 || count > len(data)/hashAt {
		return errIndex
	}
	x.entries = make([]entry, 0, count)
	var name string
	for names := 0; len(x.entries) < count && !r.failed; names += len(name) {
		before := len(r.rest)
		e := entry{fields: r.take(hashAt + hashSize + 2)}
		if e.flags()&extendedFlag != 0 {
			r.take(2)
		}
		if version < 4 {
			name = r.until("\x00")
			r.take((len(r.rest) - before) & 7) // padding
		} else if kept := len(name) - r.offset(); kept >= 0 && names < 2*maxIndex {
			name = name[:kept] + r.until("\x00")
		} else {
			return errIndex
		}
		e.name = name
		x.entries = append(x.entries, e)
	}
	for len(r.rest) > hashSize {
		switch kind, body := r.take(4), r.take(r.number()); kind {
		case "TREE":
			x.written = map[string]bool{}
			x.addTree(&reader{rest: body}, "", hashSize)
		case "link": // most entries are in another file
			return errIndex
		}
	}
	if r.failed {
		return errIndex
	}
	return nil
}

// addTree reads the cached tree of a folder, and those under it.
func (x *index) addTree(r *reader, folder string, hashSize int) {
	if name := r.until("\x00"); name != "" {
		folder += name + "/"
	}
	var files, folders int
	if _, err := fmt.Sscan(r.until("\n"), &files, &folders); err != nil {
		r.failed = true
	} else if files >= 0 {
		r.take(hashSize)
		x.written[folder] = true
	}
	for ; folders > 0 && !r.failed; folders-- {
		if strings.HasPrefix(r.rest, "\x00") || len(folder) > maxLine {
			r.failed = true
			return
		}
		x.addTree(r, folder, hashSize)
	}
}
