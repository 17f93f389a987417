package undo

import (
	"bytes"
	"encoding/binary"
	"io"
	"os"
	"slices"
	"strings"
)

// sideFiles are what SQLite adds to the name of a database.
var sideFiles = []string{"-wal", "-shm", "-journal"}

func databaseFiles(path string) []string {
	files := []string{path}
	for _, suffix := range sideFiles {
		files = append(files, path+suffix)
	}
	return files
}

// databaseOf returns the database that a path would be a file of.
func databaseOf(path string) string {
	for _, suffix := range sideFiles {
		path = strings.TrimSuffix(path, suffix)
	}
	return path
}

// databases lists the SQLite databases that the calls changed a file of.
func (p *planner) databases() (found []string) {
	for path := range p.chains {
		path = databaseOf(path)
		_, noIndex := os.Lstat(p.settings.abs(path + "-shm"))
		logged := p.chains[path+"-wal"] != nil && p.chains[path] != nil // though all of it may be gone
		if !strings.HasSuffix(path, "/") && !slices.Contains(found, path) && (noIndex == nil || logged || isDatabase(p.settings.abs(path))) {
			found = append(found, path)
		}
	}
	return found
}

func isDatabase(path string) bool {
	const header = "SQLite format 3\x00"
	f, err := os.OpenFile(path, openFlags, 0)
	if err != nil {
		return false
	}
	defer f.Close()
	start, _ := io.ReadAll(io.LimitReader(f, int64(len(header)))) // what cannot be read is no database
	return string(start) == header
}

// database plans a SQLite database and its side files as one thing.
func (p *planner) database(path string, entries []*Entry) error {
	deleted := len(p.chains[path]) > 0 && p.chains[path][0].after.class == absent
	changed := false
	for _, file := range databaseFiles(path) {
		changed = changed || p.chains[file] != nil && file != path+"-shm"
		delete(p.chains, file)
	}
	if !changed {
		return nil
	}
	reason, err := p.wholeDatabase(path, entries)
	if reason != "" {
		p.leave(path, reason, deleted)
	}
	return err
}

// wholeDatabase is [planner.whole] for a database.
func (p *planner) wholeDatabase(path string, entries []*Entry) (reason string, err error) {
	files := databaseFiles(path)
	if isOpen(databaseFiles(p.settings.abs(path))) {
		return "a program has this database open: close it, then undo again", nil
	}
	if slices.ContainsFunc(files, func(file string) bool { return p.now.Root.at(file).Class == unsaved }) {
		return notHeld, nil // the others would not fit it
	}
	member := func(file string) bool { return slices.Contains(files, file) }
	spans := spansOf(entries, member)
	after, err := p.members(spans[0].to.tree, member)
	if err != nil {
		return "", err
	}
	closed := len(spans) == 1 && p.onlyCheckpointed(path, after[path], after[path+"-wal"])
	return p.whole(spans, member, func(file string, was, is state) bool {
		empty := func(s state) bool { return s.class == absent || s.blob == emptyBlob }
		return file != path+"-shm" && (!empty(was) || !empty(is)) && (!closed || file != path && !empty(is))
	})
}

// onlyCheckpointed reports whether a database is now what a snapshot has of it, with its log written in.
// SQLite does that as the last program closes it, and it changes no row.
func (p *planner) onlyCheckpointed(path string, database, log state) bool {
	now, err := os.Stat(p.settings.abs(path))
	if err != nil || now.Size() > largeInGit || log.class == absent {
		return false
	}
	content, err := os.ReadFile(p.settings.abs(path))
	return err == nil && bytes.Equal(content, checkpoint(p.content(database), p.content(log)))
}

// content is nil where the store lacks it.
func (s *Store) content(kept state) (content []byte) {
	if kept.class.isLarge() {
		content, _ = os.ReadFile(s.keptLarge(kept.blob))
	} else if kept.class.isSmall() {
		_ = s.eachBlob([]string{kept.blob}, func(_ int, blob []byte) error { content = blob; return nil })
	}
	return content
}

// checkpoint writes the committed frames of a write-ahead log into a database: sqlite.org/fileformat2.html#walformat.
func checkpoint(database, log []byte) []byte {
	const header, frameHeader = 32, 24
	if len(log) < header {
		return database
	}
	number := func(at int) int64 { return int64(binary.BigEndian.Uint32(log[at:])) }
	pageSize, salt := int(number(8)), log[16:24]
	var pending []int
	for at := header; at+frameHeader+pageSize <= len(log) && bytes.Equal(log[at+8:at+16], salt); at += frameHeader + pageSize {
		pending = append(pending, at)
		size := number(at+4) * int64(pageSize) // of the database, in a frame that commits
		if size == 0 || size > largeInGit {
			continue
		}
		database = append(database, make([]byte, max(0, int(size)-len(database)))...)[:size]
		for _, frame := range pending {
			if offset := (number(frame) - 1) * int64(pageSize); offset >= 0 && offset < size {
				copy(database[offset:], log[frame+frameHeader:][:pageSize])
			}
		}
		pending = nil
	}
	return database
}
