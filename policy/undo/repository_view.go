package undo

import (
	"context"
	"errors"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// scratchPrefix starts the name of a folder in the store that lasts for one plan.
const scratchPrefix = "scratch-"

// A repository is a git folder of the project's, or a view of one: a scratch copy of it as a snapshot has it.
type repository struct {
	dir     string
	scratch string // an empty folder, which stands in for the work tree so that no filter runs
}

// git runs the user's own git, which knows the repository's format, with nothing of the project's that runs a program.
func (r repository) git(input string, args ...string) (string, error) {
	program, err := exec.LookPath("git")
	if err != nil {
		if program, err = findGit(); err != nil {
			return "", err
		}
	}
	cmd := gitCommand(context.Background(), program, r.dir, []string{
		"core.hooksPath=" + os.DevNull, "core.fsmonitor=false", "core.untrackedCache=keep", "core.bare=false", "protocol.allow=never",
		"log.showSignature=false", "gc.auto=0", "maintenance.auto=false", "user.name=ttw", "user.email=undo@ttw.invalid",
	}, append([]string{"--work-tree=" + r.scratch}, args...))
	cmd.Dir = r.scratch
	// With no home at all, git fails on a setting that starts with ~.
	cmd.Env = append(cmd.Env, "HOME="+r.scratch, "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=", "GIT_NO_REPLACE_OBJECTS=1")
	return run(cmd, input)
}

// gitState is what a repository holds, in whichever files it does.
type gitState struct {
	refs  map[string]string // HEAD too: an ID, or symbolic and the name of another
	index map[string]string // by path, a line for each stage: "TAG MODE ID STAGE"
	stash []string          // "ID MESSAGE", the oldest first
}

const (
	symbolic = "ref: "
	stashRef = "refs/stash"
	// intentTag is for an entry from `git add -N`, beside the tags of `git ls-files -v`.
	intentTag = "N"
)

func (g gitState) clone() gitState {
	return gitState{maps.Clone(g.refs), maps.Clone(g.index), slices.Clone(g.stash)}
}

func (g gitState) isOn(branch string) bool { return g.refs["HEAD"] == symbolic+branch }

// head is the commit that is checked out, or "" before the first.
func (g gitState) head() string {
	if branch, ok := strings.CutPrefix(g.refs["HEAD"], symbolic); ok {
		return g.refs[branch]
	}
	return g.refs["HEAD"]
}

func (r repository) read() (gitState, error) {
	g := gitState{refs: map[string]string{}, index: map[string]string{}}
	refs, err := r.git("", "for-each-ref", "--format=%(refname) %(if)%(symref)%(then)"+symbolic+"%(symref)%(else)%(objectname)%(end)")
	if err != nil {
		return g, err
	}
	for line := range strings.Lines(refs) {
		name, value, _ := strings.Cut(strings.TrimSpace(line), " ")
		g.refs[name] = value
	}
	head, err := r.git("", "symbolic-ref", "--quiet", "HEAD")
	head = symbolic + head
	if err != nil { // it is detached
		if head, err = r.git("", "rev-parse", "--verify", "HEAD"); err != nil {
			return g, err
		}
	}
	g.refs["HEAD"] = strings.TrimSpace(head)
	if top := g.refs[stashRef]; top != "" {
		log, err := r.git("", "log", "--walk-reflogs", "--format=%H %gs", stashRef, "--")
		if err != nil {
			return g, err
		}
		g.stash = strings.FieldsFunc(log, func(r rune) bool { return r == '\n' })
		slices.Reverse(g.stash)
		delete(g.refs, stashRef)
	}
	return g, r.readIndex(g.index)
}

// emptyBlobs are the IDs of an empty file, by SHA-1 and SHA-256. An intent to add has one too.
var emptyBlobs = []string{emptyBlob, "473a0f4c3be8a93681a267e3b1e9a7dcda1185436fe141f7749120a303721813"}

func (r repository) readIndex(index map[string]string) error {
	entries, err := r.git("", "ls-files", "--stage", "-v", "-z")
	empty := map[string]bool{}
	for line := range strings.SplitSeq(entries, "\x00") {
		if entry, path, ok := strings.Cut(line, "\t"); ok {
			index[path] += entry + "\n"
			if fields := strings.Fields(entry); fields[0] == "H" && slices.Contains(emptyBlobs, fields[2]) {
				empty[path] = true
			}
		}
	}
	if err != nil || len(empty) == 0 {
		return err
	}
	// Only a comparison tells an intent from an empty file: it leaves the intent out.
	nothing, treeErr := r.git("", "hash-object", "-t", "tree", "--stdin")
	staged, err := r.git("", "diff-index", "--cached", "--ita-invisible-in-index", "--name-only", "-z", strings.TrimSpace(nothing), "--")
	for path := range strings.SplitSeq(staged, "\x00") {
		delete(empty, path)
	}
	for path := range empty {
		index[path] = intentTag + index[path][1:]
	}
	return errors.Join(treeErr, err)
}

// view writes out what git needs to read a repository as a snapshot has it. Its objects are the store's and the project's.
func (p *planner) view(tree string, u gitUnit, scratch string) (repository, error) {
	dir, err := os.MkdirTemp(scratch, "view")
	if err != nil {
		return repository{}, err
	}
	files, err := p.members(tree, func(file string) bool {
		inside, ok := strings.CutPrefix(file, u.common)
		inside = strings.TrimPrefix(inside, u.own[len(u.common):])
		return ok && (holdsState(inside) && !strings.HasPrefix(inside, "logs/") || slices.Contains(viewFiles, inside))
	})
	if err != nil {
		return repository{}, err
	}
	var names, blobs []string
	for file, kept := range files {
		name := filepath.Join(dir, file[len(u.common):])
		if kept.class.isFolder() {
			err = errors.Join(err, os.MkdirAll(name, 0o700))
		} else if kept.class.isSmall() {
			names, blobs = append(names, name), append(blobs, kept.blob)
		}
	}
	write := func(name string, content []byte) error {
		return errors.Join(os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, content, 0o600))
	}
	objects := p.path(mirrorFolder, u.common, "objects") + "\n" + p.settings.abs(u.common+"objects") + "\n"
	err = errors.Join(err, write(filepath.Join(dir, "objects", "info", "alternates"), []byte(objects)),
		p.eachBlob(blobs, func(i int, content []byte) error { return write(names[i], content) }))
	return repository{filepath.Join(dir, u.own[len(u.common):]), filepath.Join(scratch, "empty")}, err
}

var viewFiles = []string{"config", "config.worktree", "commondir", "shallow", "logs/" + stashRef}

// holdsState reports whether a path in a git folder is one of those that refs and the index are kept in.
func holdsState(inside string) bool {
	top, _, _ := strings.Cut(inside, "/")
	return slices.Contains([]string{"HEAD", "index", "packed-refs", "refs", "reftable", "logs"}, top) || strings.HasPrefix(top, "sharedindex.")
}

// isUpkeep reports whether git rewrites a file in passing, so that nothing is lost with it.
func isUpkeep(file string) bool {
	name := path.Base(file)
	return slices.Contains([]string{"FETCH_HEAD", "ORIG_HEAD", "AUTO_MERGE", "COMMIT_EDITMSG", "gc.pid", "gc.log", "multi-pack-index"}, name) ||
		strings.HasPrefix(name, "tmp_") || strings.HasSuffix(file, "/info/refs") || strings.Contains(file, "/fsmonitor--daemon") ||
		strings.Contains(file, "/objects/info/") && name != "alternates"
}
