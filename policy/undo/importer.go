package undo

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"strings"
	"time"

	"github.com/cespare/xxhash/v2"
)

// An importer copies files into the store.
type importer struct {
	store        *Store
	stream       *bufio.Writer
	content      bytes.Buffer
	read, copied int64
	room         int64 // for copies of large files
	unsaved      bool  // a file could not be kept
}

// unchanged reports whether a file was only touched, or was too fresh to be sure of.
func (w *importer) unchanged(file added) bool {
	if file.Class != file.was.Class || !file.Class.hasBlob() || file.Stat.Size != file.was.Stat.Size && path.Base(file.path) != "index" {
		return false
	}
	room := w.room
	if w.load(file) == nil && file.Sum == file.was.Sum {
		return true
	}
	w.room = room // it is loaded again
	return false
}

// apply makes the edits to an index's tree. The ref comes last, so a kill leaves no half snapshot.
func (w *importer) apply(next *index, d edits) error {
	now := time.Now()
	next.Ref = fmt.Sprintf("refs/snapshots/%d", now.UnixNano())
	tree, err := w.writeLoose(next, d, now)
	if err != nil { // git does all that is left, and has the words for a problem
		if tree, err = w.fastImport(next, d, now); err != nil {
			return err
		}
	}
	next.Tree, next.files, next.bytes = tree, next.files+int64(len(d.added)), next.bytes+w.read
	w.store.unpruned += w.read + w.copied
	return nil
}

// fastImport has git make the snapshot, and returns its tree.
func (w *importer) fastImport(next *index, d edits, now time.Time) (string, error) {
	cmd := w.store.git(context.Background(), "fast-import", "--quiet", "--done", "--depth=0")
	var out bytes.Buffer
	cmd.Stdout = &out
	pipe, err := cmd.StdinPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return "", err
	}
	w.stream = bufio.NewWriterSize(pipe, 64<<10)
	fmt.Fprintf(w.stream, "blob\nmark :1\ndata 0\ncommit %s\ncommitter ttw <> %d +0000\ndata 0\n", next.Ref, now.Unix())
	if next.Tree != "" {
		fmt.Fprintf(w.stream, "M 040000 %s \"\"\n", next.Tree)
	}
	for _, path := range d.gone {
		fmt.Fprintf(w.stream, "D %s\n", quoted(path))
	}
	for _, file := range d.added {
		if err = w.add(file); err != nil {
			break
		}
	}
	if err == nil {
		fmt.Fprint(w.stream, "ls \"\"\n\ndone\n")
		_ = w.stream.Flush() // if git has ended, it says why
	}
	_ = pipe.Close()
	if failed := gitError(cmd, cmd.Wait()); err != nil || failed != nil {
		return "", cmp.Or(err, failed)
	}
	answer := strings.Fields(out.String())
	if len(answer) < 3 || answer[1] != "tree" {
		return "", fmt.Errorf("git answered %q in place of a tree", out.String())
	}
	return answer[2], nil
}

// add writes one file. If that is no longer as the scan found it, the entry is corrected.
func (w *importer) add(file added) error {
	switch err := w.load(file); {
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, fs.ErrPermission), errors.Is(err, errOverBudget):
		fmt.Fprintf(w.stream, "D %s\n", quoted(treePath(file.Class, file.path)))
		if errors.Is(err, fs.ErrNotExist) {
			*file.entry = entry{Name: file.Name}
			return nil
		}
		file.Class, w.unsaved = unsaved, true
	case err != nil:
		return err
	}
	path := quoted(treePath(file.Class, file.path))
	if !file.Class.hasBlob() {
		_, _ = fmt.Fprintf(w.stream, "M 644 :1 %s\n", path)
		return nil
	}
	fmt.Fprintf(w.stream, "M 644 inline %s\ndata %d\n", path, w.content.Len())
	_, _ = w.stream.Write(w.content.Bytes()) // if git has ended, it says why
	return nil
}

// load puts a file's blob in w.content, and keeps what belongs outside git's objects.
func (w *importer) load(file added) (err error) {
	settings := w.store.settings
	from := settings.abs(file.path)
	var text string
	w.content.Reset()
	switch {
	case file.Class == object:
		var size int64
		size, err = linkOrCopy(from, w.store.path(mirrorFolder, file.path), settings.MaxSize-w.copied)
		w.copied += size
	case file.Class == link:
		text, err = os.Readlink(from)
	case file.Class.isLarge():
		text, err = w.keepLarge(from, file.entry)
	case file.Class.isSmall():
		err = w.readFile(from)
		if file.Name == "index" && gitFolder(file.path) != "" {
			bare := withoutStats(w.content.Bytes())
			w.content.Reset()
			w.content.Write(bare)
		}
	}
	w.content.WriteString(text)
	w.read += int64(w.content.Len())
	file.Sum = xxhash.Sum64(w.content.Bytes())
	return err
}

func (w *importer) readFile(path string) error {
	f, err := os.OpenFile(path, openFlags, 0)
	if err != nil {
		return err
	}
	defer f.Close()
	size, err := w.content.ReadFrom(io.LimitReader(f, largeInGit+1)) // it may have grown since the scan
	if size > largeInGit {
		return errOverBudget
	}
	return err
}
