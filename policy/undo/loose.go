package undo

import (
	"bytes"
	"compress/zlib"
	"crypto/sha1"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"
)

// Most calls write a small file or two, and a snapshot of those takes a quarter of the time without starting git.
const maxLooseFiles, maxLooseFile = 4, 256 << 10

var errNotLoose = errors.New("a job for git")

// writeLoose makes the same snapshot as fastImport would, in loose objects (gitformat-loose), and returns its tree. It
// fails unless the edits only write a few small files, in folders whose trees are loose too, as git leaves them next.
func (w *importer) writeLoose(next *index, d edits, now time.Time) (string, error) {
	s := w.store
	tree, err := hex.DecodeString(next.Tree)
	if err != nil || len(tree) == 0 || len(d.gone) > 0 || len(d.added) > maxLooseFiles || slices.ContainsFunc(d.added, func(file added) bool {
		return !file.Class.isSmall() || file.Stat.Size > maxLooseFile
	}) {
		return "", errNotLoose
	}
	for _, file := range d.added {
		if err := w.load(file); err != nil {
			return "", err
		}
		if tree, err = s.withFile(tree, treePath(file.Class, file.path), w.content.Bytes()); err != nil {
			return "", err
		}
	}
	commit, err := s.writeObject("commit", fmt.Appendf(nil, "tree %x\nauthor ttw <> %d +0000\ncommitter ttw <> %[2]d +0000\n\n", tree, now.Unix()))
	if err != nil {
		return "", err
	}
	return hex.EncodeToString(tree), s.writeWhole(s.path(next.Ref), fmt.Appendf(nil, "%x\n", commit))
}

// withFile stores a tree that is the given one, or an empty one for nil, with a file at a path.
func (s *Store) withFile(tree []byte, path string, content []byte) (id []byte, err error) {
	entries, err := s.readTree(tree)
	if err != nil {
		return nil, err
	}
	name, below, isFolder := strings.Cut(path, "/")
	mode, key := "100644", name
	if isFolder {
		mode, key = "40000", name+"/" // git sorts a folder so
	}
	// An entry is "MODE NAME\0ID". Find the one to replace, or where the new one goes.
	var old []byte
	before, after := 0, entries
	for len(after) > 0 {
		head, rest, _ := bytes.Cut(after, []byte{0})
		if len(rest) < sha1.Size {
			return nil, errNotLoose
		}
		itsMode, itsKey, _ := strings.Cut(string(head), " ")
		if itsMode == "40000" {
			itsKey += "/"
		}
		if itsKey == key {
			old, after = rest[:sha1.Size], rest[sha1.Size:]
		}
		if itsKey >= key {
			break
		}
		after = rest[sha1.Size:]
		before = len(entries) - len(after)
	}
	if isFolder {
		id, err = s.withFile(old, below, content)
	} else {
		id, err = s.writeObject("blob", content)
	}
	if err != nil {
		return nil, err
	}
	return s.writeObject("tree", slices.Concat(entries[:before], []byte(mode+" "+name+"\x00"), id, after))
}

func (s *Store) objectPath(id []byte) string {
	return s.path("objects", hex.EncodeToString(id[:1]), hex.EncodeToString(id[1:]))
}

func (s *Store) readTree(id []byte) ([]byte, error) {
	if id == nil {
		return nil, nil
	}
	f, err := os.Open(s.objectPath(id))
	if err != nil {
		return nil, err
	}
	defer f.Close()
	inflated, err := zlib.NewReader(f)
	if err != nil {
		return nil, err
	}
	object, err := io.ReadAll(inflated)
	_, entries, _ := bytes.Cut(object, []byte{0})
	return entries, err
}

// deflaters are kept, as each takes a megabyte.
var deflaters = sync.Pool{New: func() any {
	w, _ := zlib.NewWriterLevel(nil, zlib.BestSpeed) // the level is valid
	return w
}}

func (s *Store) writeObject(kind string, content []byte) ([]byte, error) {
	object := append(fmt.Appendf(nil, "%s %d\x00", kind, len(content)), content...)
	id := sha1.Sum(object)
	path := s.objectPath(id[:])
	if info, err := os.Stat(path); err == nil && info.Size() > 0 { // a power cut can leave one empty
		return id[:], nil
	}
	var deflated bytes.Buffer
	w := deflaters.Get().(*zlib.Writer)
	defer deflaters.Put(w)
	w.Reset(&deflated)
	_, err := w.Write(object)
	if err := errors.Join(err, w.Close()); err != nil {
		return nil, err
	}
	return id[:], s.writeWhole(path, deflated.Bytes())
}

// writeWhole makes a file of the store appear whole or not at all. Like git here, it does not wait for the disk.
func (s *Store) writeWhole(path string, content []byte) error {
	temp := s.path(tempName)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(temp, content, 0o600)); err != nil {
		return err
	}
	return os.Rename(temp, path)
}
