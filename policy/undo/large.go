package undo

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/cespare/xxhash/v2"
)

const (
	// largeFolder keeps large files, as compressing one would hold up a call. Each is named for the blob of its key.
	largeFolder = "large"
	linkSuffix  = ".link" // it is a hard link, which an overwrite spoils

	// The sizes above which a file is large. Those in .git must be read back by git, so they stay in the tree for longer.
	largeFile, largeInGit = 4 << 20, 256 << 20
	spareSpace            = 512 << 20 // the most that a copy must leave on the disk
)

// limits say how a large file is kept.
func (s Settings) limits() [2]int64 { return [2]int64{s.MaxFile, s.MaxSize} }

func (s Settings) isLarge(size int64, inGit bool) bool {
	return size > largeInGit || !inGit && size > min(largeFile, s.MaxFile)
}

// contentKey names a file by what it holds.
func contentKey(path string) (string, error) {
	f, err := os.OpenFile(path, openFlags, 0)
	if err != nil {
		return "", err
	}
	defer f.Close()
	sum := xxhash.New()
	size, err := io.CopyBuffer(sum, struct{ io.Reader }{f}, make([]byte, 256<<10))
	return fmt.Sprintf("content %d %x", size, sum.Sum64()), err
}

// key names a file that is too large to be read. A rename or a link leaves it the same.
func (s stat) key() string { return fmt.Sprintf("file %d %d %d", s.Size, s.Inode, s.Modified) }

func (s *Store) largePath(key string) string { return s.path(largeFolder, blobID([]byte(key))) }

// keepLarge keeps a file by a clone, else a copy within the budget, else a hard link. It returns the key.
func (w *importer) keepLarge(from string, file *entry) (key string, err error) {
	s, size := w.store, file.Stat.Size
	if err := os.MkdirAll(s.path(largeFolder), 0o700); err != nil {
		return "", err
	}
	if size <= min(s.settings.MaxFile, w.room) {
		if key, err = w.copyLarge(from, size); err == nil {
			w.room -= size
			return key, nil
		}
	}
	if _, err := os.Lstat(from); err != nil {
		return "", err
	}
	key = file.Stat.key()
	kept, temp := s.largePath(key), s.path(largeFolder, tempName)
	if _, err := os.Stat(kept); err == nil {
		return key, nil
	}
	_ = os.Remove(temp) // as a rule there is none
	if clone(from, temp) == nil {
		w.copied += size
		return key, os.Rename(temp, kept)
	}
	_ = os.Link(from, kept+linkSuffix) // it may have been linked before
	if !sameFile(from, kept+linkSuffix) {
		return "", errOverBudget
	}
	if now, err := lstat(from); err == nil && now.key() == key {
		file.Stat.Changed, file.Stat.Shared = now.Changed, now.Shared // by the link
	}
	file.Linked = true
	return key, nil
}

func sameFile(a, b string) bool {
	first, err1 := os.Lstat(a)
	second, err2 := os.Lstat(b)
	return err1 == nil && err2 == nil && os.SameFile(first, second)
}

func (w *importer) copyLarge(from string, size int64) (string, error) {
	s := w.store
	key, err := contentKey(from)
	if err != nil {
		return "", err
	}
	if _, err := os.Stat(s.largePath(key)); err == nil {
		return key, nil
	}
	if freeSpace(s.dir) < size+min(spareSpace, size) {
		return "", errOverBudget
	}
	temp := s.path(largeFolder, tempName)
	defer os.Remove(temp)
	if err := copyFile(from, temp); err != nil {
		return "", err
	}
	if key, err = contentKey(temp); err != nil { // the file may have been written meanwhile
		return "", err
	}
	w.copied += size
	return key, os.Rename(temp, s.largePath(key))
}

// copyFile makes a file for its owner alone, by a clone where the file system has them.
func copyFile(from, to string) error {
	_ = os.Remove(to) // as a rule there is none
	if clone(from, to) == nil {
		return nil
	}
	return withFiles(from, to, func(source, target *os.File) error {
		_, err := io.Copy(target, source)
		return err
	})
}

// withFiles opens one file and makes another, which goes again after an error.
func withFiles(from, to string, fill func(source, target *os.File) error) error {
	source, err := os.OpenFile(from, openFlags, 0)
	if err != nil {
		return err
	}
	defer source.Close()
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	if err := errors.Join(fill(source, target), target.Close()); err != nil {
		return errors.Join(err, os.Remove(to))
	}
	return nil
}

// keptLarge returns where the store has a large file as it was, or "".
func (s *Store) keptLarge(blob string) string {
	path := s.path(largeFolder, blob)
	if _, err := os.Stat(path); err == nil {
		return path
	}
	if now, err := lstat(path + linkSuffix); err == nil && s.largePath(now.key()) == path {
		return path + linkSuffix
	}
	return ""
}
