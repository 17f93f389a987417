package undo

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// merge takes a change out of a file that has been edited since. After a conflict the state is absent.
func (p *planner) merge(now state, c Change) (state, error) {
	merged := now
	switch {
	case !now.class.isSmall() || !c.before.class.isSmall() || !c.after.class.isSmall():
		return state{}, nil
	case now.class == c.after.class:
		merged.class = c.before.class
	}
	switch {
	case c.before.blob == c.after.blob, now.blob == c.before.blob:
		return merged, nil
	case now.blob == c.after.blob:
		merged.blob = c.before.blob
		return merged, nil
	}
	if _, err := p.output("", "cat-file", "-e", now.blob); err != nil {
		return state{}, nil // it has changed even since the snapshot
	}
	folder, err := p.scratch()
	if err != nil {
		return state{}, err
	}
	defer os.RemoveAll(folder)
	files := []string{filepath.Join(folder, "now"), filepath.Join(folder, "after"), filepath.Join(folder, "before")}
	write := func(i int, content []byte) error { return os.WriteFile(files[i], content, 0o600) }
	if err := p.eachBlob([]string{now.blob, c.after.blob, c.before.blob}, write); err != nil {
		return state{}, err
	}
	if _, conflict := p.output("", append([]string{"merge-file", "--quiet"}, files...)...); conflict != nil { // or it is no text
		if gitFolder(c.Path) == "" || !strings.HasPrefix(path.Base(c.Path), "config") {
			return state{}, nil
		}
		if err := p.eachBlob([]string{now.blob}, write); err != nil || !p.mergeSettings(files[0], files[1], files[2]) {
			return state{}, err
		}
	}
	id, err := p.output("", "hash-object", "-w", "--no-filters", files[0])
	merged.blob = strings.TrimSpace(id)
	return merged, err
}

// mergeSettings merges git's config files key by key, into the first: git adds every section at the end, where lines conflict.
func (p *planner) mergeSettings(now, after, before string) (ok bool) {
	ok = true
	config := func(file string, args ...string) string {
		out, err := p.output("", append([]string{"config", "--file", file}, args...)...)
		ok = ok && err == nil
		return out
	}
	read := func(file string) map[string][]string {
		settings := map[string][]string{}
		for setting := range strings.SplitSeq(config(file, "--list", "-z"), "\x00") {
			key, value, valued := strings.Cut(setting, "\n")
			if !valued {
				value = "true"
			}
			settings[key] = append(settings[key], value)
		}
		return settings
	}
	is, became, was := read(now), read(after), read(before)
	for _, key := range keysOf(was, became) {
		switch {
		case slices.Equal(was[key], became[key]), slices.Equal(is[key], was[key]):
			continue
		case !slices.Equal(is[key], became[key]):
			return false
		case is[key] != nil:
			config(now, "--unset-all", "--", key)
		}
		for _, value := range was[key] {
			config(now, "--add", "--", key, value)
		}
	}
	return ok
}
