package secrets

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/terminal-to-web/ttw/internal/disk"
	"github.com/terminal-to-web/ttw/internal/ordered"
	"github.com/terminal-to-web/ttw/internal/textfile"
)

const (
	maxSecretFile = 256 << 10
	maxGone       = 200 // fingerprints of secrets that no file holds any more

	// settled is how old a change must be for the next one to be sure to show in the time of the file.
	settled = 2 * time.Second
)

// Places says where secrets are looked for.
type Places struct {
	Workspaces []string          // searched whole; so are the tops of the folders above and beside the first
	Dir        string            // a folder whose top is searched too
	Files      []string          // secret files elsewhere
	Named      []string          // files that a call names; each counts if its name is a secret file's
	Globs      []string          // what policy calls secret, beyond the built-in names
	Env        map[string]string // the command's variables; HOME leads to the user's login files
	Command    string            // if it names git, the workspaces' commits are searched too
}

// Known gathers the values of secrets. One stays known when its file is gone.
// The zero value is ready, and safe for concurrent use.
type Known struct {
	// Store, if set, is a file for the secrets' fingerprints. With it, [Values.Text]
	// also masks what an earlier process knew.
	Store string

	mu      sync.Mutex
	globs   []string
	folders map[string]folder
	read    map[string]fs.FileInfo // by file; nil while it has not settled
	holders set                    // the files that have held a secret
	fetched map[string]time.Time   // by workspace whose commits were searched
	env     map[string]string
	names   map[string]string // by value
	wide    set               // the values that were in UTF-16
	plain   plainValues
	stale   bool // values lacks a change
	stored  []Fingerprint
	values  *Values
}

// Gather looks for new secrets, and returns all that are known. When nothing
// has changed, it costs one stat for each folder and each secret file.
func (k *Known) Gather(in Places) *Values {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.gather(in)
}

func (k *Known) gather(in Places) *Values {
	if k.names == nil {
		k.names, k.env, k.read = map[string]string{}, map[string]string{}, map[string]fs.FileInfo{}
		k.holders, k.wide, k.fetched, k.stale = set{}, set{}, map[string]time.Time{}, true
		k.stored = loadFingerprints(k.Store)
	}
	if k.folders == nil || !slices.Equal(in.Globs, k.globs) {
		k.globs, k.folders = in.Globs, map[string]folder{}
	}
	inside := k.searchAll(in)
	if strings.Contains(in.Command, "git") {
		for _, dir := range in.Workspaces {
			k.searchCommits(dir)
		}
	}
	for name, value := range in.Env {
		if k.env[name] != value {
			k.env[name] = value
			p := newPicker()
			p.variable(name, value)
			k.learn(p)
		}
	}
	if k.plain.check(in.Workspaces, inside, k.isSecret) {
		k.stale = true
	}
	return k.current()
}

// Again is a Gather that is cheap enough for each write of a command that may be making a secret.
// It looks only at the files that have held one, and at the tops of the workspaces and of Dir. Call Gather first.
func (k *Known) Again(in Places) *Values {
	k.mu.Lock()
	defer k.mu.Unlock()
	for _, dir := range ordered.Union(in.Workspaces, in.Dir) {
		k.search(dir)
	}
	for path := range k.holders {
		k.readFile(path, picker.file)
	}
	if k.plain.added { // it may be a development password
		return k.gather(in)
	}
	return k.current()
}

func (k *Known) current() *Values {
	if k.stale {
		k.values, k.stale = k.collect(), false
	}
	return k.values
}

// Last returns what the latest Gather did, or nil before the first.
func (k *Known) Last() *Values {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.values
}

// readFile picks from a file, if it has changed.
func (k *Known) readFile(path string, pick func(p picker, name, text string)) {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || info.Size() > maxSecretFile || disk.Unchanged(k.read[path], info) {
		return
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return // what the user cannot read, a command cannot either
	}
	k.read[path] = ifSettled(info)
	text, err := textfile.Decode(data)
	if err != nil || slices.Contains(text, 0) {
		return
	}
	p := newPicker()
	pick(p, filepath.Base(path), string(text))
	for value := range p.found {
		if !k.holders[path] {
			k.holders[path], k.stale = true, true
		}
		if slices.Contains(data, 0) && !k.wide[value] {
			k.wide[value], k.stale = true, true
		}
	}
	k.learn(p)
}

func (k *Known) learn(p picker) {
	for value, name := range p.found {
		if k.names[value] == "" {
			k.names[value], k.stale = name, true
			k.plain.consider(value)
		}
	}
}

func ifSettled(info fs.FileInfo) fs.FileInfo {
	if time.Since(info.ModTime()) < settled {
		return nil
	}
	return info
}

// collect makes the set to mask, with each value in the spellings that programs print.
func (k *Known) collect() *Values {
	masks := map[string]string{}
	var current []Fingerprint
	gone := slices.Clone(k.stored)
	for _, value := range slices.Sorted(maps.Keys(k.names)) {
		at := slices.IndexFunc(gone, func(f Fingerprint) bool { return f.Is(value) })
		if at >= 0 {
			current = append(current, gone[at])
			gone = slices.Delete(gone, at, at+1)
		}
		if k.plain.readable[value] {
			continue
		}
		mask := maskOf(k.names[value])
		if at < 0 && k.Store != "" {
			current = append(current, FingerprintOf(value, mask))
		}
		for _, spelling := range spellings(value) {
			masks[spelling] = mask
		}
		if k.wide[value] {
			masks[strings.Join(strings.Split(value, ""), "\x00")] = mask
		}
	}
	gone = gone[max(0, len(gone)-maxGone):]
	if all := slices.Concat(gone, current); !slices.Equal(all, k.stored) {
		k.stored = all
		saveFingerprints(k.Store, all)
	}
	values := newValues(masks, gone)
	values.files = slices.Sorted(maps.Keys(k.holders))
	return values
}
