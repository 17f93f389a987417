//go:build linux || darwin

package supervisor

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sys/unix"

	"github.com/terminal-to-web/ttw/internal/disk"
	"github.com/terminal-to-web/ttw/internal/gitpath"
	"github.com/terminal-to-web/ttw/internal/pathname"
	"github.com/terminal-to-web/ttw/internal/terminal"
)

const (
	maxRefusals = 3  // that are told
	maxKept     = 60 // of the routine ones, and of the others
	maxMessage  = 4096
	maxTail     = 32 << 10
	lastWords   = 2 << 10 // of the output, in which a failure shows
)

type refusal struct {
	what    string
	grant   string // a line of policy.yaml with which it would have worked
	path    string // by which the command's own message would name it
	routine bool   // programs try this and do without, so it is told only when the command fails or complains
	cause   bool   // the others may follow from it, so it is told first
}

// refusals are what the sandbox has refused one command.
type refusals struct {
	files       *files
	hiddenReads func() []string // the hidden files that have been read since it began
	advice      string

	mu         sync.Mutex
	list       []refusal
	lastNotRun string // what a shim has last told its caller
	tail       []byte // the end of its output
	complained bool   // of a refusal by the kernel
}

func (r *refusals) add(next refusal) {
	r.mu.Lock()
	defer r.mu.Unlock()
	alike := 0
	for _, one := range r.list {
		if one == next {
			return
		} else if one.routine == next.routine {
			alike++
		}
	}
	if alike == maxKept { // the latest is the likeliest to have ended the command
		last := len(r.list) - 1
		for r.list[last].routine != next.routine {
			last--
		}
		r.list = slices.Delete(r.list, last, last+1)
	}
	r.list = append(r.list, next)
}

// notRun keeps a shim's message, which its caller may not show.
func (r *refusals) notRun(message string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.lastNotRun = message
}

// explain returns the lines that follow the command's output, or "".
func (r *refusals) explain(failed, midLine bool) string {
	r.mu.Lock()
	defer r.mu.Unlock()
	failed = failed || r.looksFailed()
	text := r.line(r.worthTelling(failed))
	if failed && r.lastNotRun != "" && !bytes.Contains(r.tail, []byte("ttw: ")) {
		text = r.lastNotRun + "\n" + text
	}
	if text != "" && midLine {
		return "\n" + text
	}
	return text
}

func (r *refusals) line(told []refusal) string {
	if len(told) == 0 {
		return ""
	}
	var whats, grants []string
	for _, one := range told[:min(len(told), maxRefusals)] {
		whats = append(whats, one.what)
		if one.grant != "" && !slices.Contains(grants, "`"+one.grant+"`") {
			grants = append(grants, "`"+one.grant+"`")
		}
	}
	advice := "No line in the user's policy grants that."
	if len(grants) > 0 {
		advice = "The user can add " + strings.Join(grants, " and ") + " to ~/.ttw/policy/policy.yaml."
	}
	if r.advice != "" {
		advice += " Note that " + r.advice
	}
	return terminal.Inert(fmt.Sprintf("ttw: the sandbox refused %s. %s To ask for one run outside the sandbox, start the command with `TTW_BOX=off `.",
		strings.Join(whats, "; "), advice)) + "\n"
}

var failure = regexp.MustCompile(`(?i)(error|exception|fatal|denied|not permitted|unable to|could not)\b`)

// looksFailed goes by the output, since a command's status is lost when it ends in `| tail`.
func (r *refusals) looksFailed() bool {
	refused := len(r.list) > 0 || r.lastNotRun != "" || r.hiddenReads != nil && len(r.hiddenReads()) > 0
	return refused && failure.Match(r.tail[max(0, len(r.tail)-lastWords):])
}

// worthTelling picks the refusals that mattered. Of the routine ones, those are the ones that the output names, if it names any.
func (r *refusals) worthTelling(failed bool) (told []refusal) {
	all := slices.Clone(r.list)
	if failed && r.files != nil {
		for _, path := range r.hiddenAndWanted() {
			all = append(all, refusal{what: "a read of " + path + ", which it hides as a secret", path: path, routine: true})
		}
		if missingLogin.Match(r.tail) { // no look into a hidden folder can be seen
			all = append(all, refusal{what: "to show any logins in your home folder, which it hides as secrets", routine: true})
		}
	}
	var causes, unnamed []refusal
	for _, one := range all {
		switch {
		case !one.routine:
			told = append(told, one)
		case !failed && (!r.complained || one.path == ""):
		case one.cause:
			causes = append(causes, one)
		case one.path != "" && bytes.Contains(r.tail, []byte(filepath.Base(one.path))):
			told = append(told, one)
		default:
			unnamed = append(unnamed, one)
		}
	}
	if len(told) == 0 {
		told = unnamed
	}
	return append(causes, told...)
}

var (
	pathInMessage = regexp.MustCompile(`['‘"]([^'’"]+)['’"]|([^\s'‘"(]*/[^\s'’":,)]+)`)
	missingLogin  = regexp.MustCompile(`(?i)default\w* ?credential|(locate|load) credentials`) // as the clouds' libraries say it
	missingFile   = regexp.MustCompile(`(?im)^.*(no such file|ENOENT|not exist|not found|not accessible|not permitted).*$`)
)

// hiddenAndWanted lists the hidden files that the command has read, and those in hidden folders that it says it could not find.
func (r *refusals) hiddenAndWanted() (paths []string) {
	if r.hiddenReads != nil {
		paths = r.hiddenReads()
	}
	for _, line := range missingFile.FindAll(r.tail, maxKept) {
		for _, match := range pathInMessage.FindAllSubmatch(line, -1) {
			path := filepath.Clean(r.files.expand(string(match[1]) + string(match[2])))
			if r.files.placeOf(path).access == hidden && disk.Exists(path) && !slices.Contains(paths, path) {
				paths = append(paths, path)
			}
		}
	}
	return paths
}

var plainItem = regexp.MustCompile(`^[\w~/.+-][\w~/.+@ -]*$`)

// grant returns the line of policy.yaml that adds an item under a key, or "" if the key is the org's alone.
func (c *command) grant(key, item string) string {
	if slices.Contains(c.plan.Limits.OrgKeys, key) || key != "sites.fetch" && strings.ContainsAny(item, `*?[]{}\`) {
		return ""
	}
	if !plainItem.MatchString(item) {
		quoted, _ := json.Marshal(item) // JSON is YAML
		item = string(quoted)
	}
	if outer, inner, nested := strings.Cut(key, "."); nested {
		return fmt.Sprintf("%s: {%s: [%s]}", outer, inner, item)
	}
	return fmt.Sprintf("%s: [%s]", key, item)
}

func (c *command) refuseProtected(path string) {
	c.refusals.add(refusal{what: "a change to " + path + ", which is protected"})
}

// refuseChange notes a change outside the writable folders: to a new folder, to the content of a file, or else to the folder around the path.
func (c *command) refuseChange(path string, newFolder, content bool) {
	if slices.ContainsFunc(strings.Split(path, "/"), func(name string) bool { return slices.Contains(c.plan.Limits.Unimportant, name) }) {
		return
	}
	refused := refusal{what: "a change to " + path, path: path, routine: true}
	folder, inPlace := filepath.Dir(path), content && disk.Exists(path)
	switch {
	case inPlace && unix.Access(path, unix.W_OK) != nil, !inPlace && unix.Access(folder, unix.W_OK) != nil:
		refused.what += ", which the user may not change either"
	case withinAny(path, c.plan.Worktrees):
		refused.what += ", in a worktree that the command neither names nor starts in"
	case c.isInNewWorktree(path):
		refused.what += ", in a worktree that is newer than the command: the next call can change it"
	case c.wouldBeHidden(path):
		refused.what += ", which is a secret path"
	case newFolder && !madeUpName.MatchString(filepath.Base(path)):
		refused.grant = c.grant("write_paths", c.files.shorten(path)+"/")
	case !pathname.Within(c.plan.Home, folder): // nobody should be told to open up the whole home
		refused.grant = c.grant("write_paths", c.files.shorten(folder))
	case inPlace:
		refused.grant = c.grant("write_paths", c.files.shorten(path))
	}
	c.refusals.add(refused)
}

// madeUpName is that of a temporary folder, which will have another the next time.
var madeUpName = regexp.MustCompile(`(?i)tmp|temp\b|\d{4}$`)

// isInNewWorktree reports whether a path is in a worktree that the workspace's repository has got since the call was planned.
func (c *command) isInNewWorktree(path string) bool {
	for _, workspace := range c.plan.Workspaces {
		for _, entry := range disk.List(workspace+"/.git/worktrees", maxMatches) {
			worktree := filepath.Dir(gitpath.Link(filepath.Join(workspace, ".git/worktrees", entry.Name(), "gitdir")))
			if pathname.Within(path, worktree) && !slices.Contains(c.plan.Workspaces, worktree) {
				return true
			}
		}
	}
	return false
}

func (c *command) wouldBeHidden(path string) bool {
	return slices.ContainsFunc(c.plan.Limits.Hide, func(pattern string) bool {
		return matchesAny([]string{strings.ToLower(c.files.expand(pattern))}, strings.ToLower(path))
	})
}

// notice looks through output for the refusals that the kernel made by itself, which only the program was told of.
func (c *command) notice(text []byte) {
	complained := false
	for _, message := range refusedByKernel {
		if before, _, found := bytes.Cut(text, []byte(message)); found {
			complained = true
			line, _, _ := bytes.Cut(text[bytes.LastIndexByte(before, '\n')+1:], []byte("\n"))
			c.noticePath(line[:min(len(line), maxMessage)])
		}
	}
	r := &c.refusals
	r.mu.Lock()
	defer r.mu.Unlock()
	r.complained = r.complained || complained
	r.tail = append(r.tail, text[max(0, len(text)-maxTail):]...)
	if len(r.tail) > 2*maxTail {
		r.tail = append(r.tail[:0], r.tail[len(r.tail)-maxTail:]...)
	}
}

// noticePath notes the change that a message is about, unless the supervisor has seen one itself.
func (c *command) noticePath(message []byte) {
	c.refusals.mu.Lock()
	seen := canMount && len(c.refusals.list) > 0
	c.refusals.mu.Unlock()
	if seen {
		return
	}
	// The last path that is not a running script's own name, as in `./x.sh: line 2: PATH: Read-only file system`.
	for _, match := range slices.Backward(pathInMessage.FindAllSubmatch(message, -1)) {
		path := string(match[1]) + string(match[2])
		if !filepath.IsAbs(path) {
			path = filepath.Join(c.dir, path)
		}
		path = filepath.Clean(path)
		switch info, err := os.Stat(path); {
		case !disk.Exists(filepath.Dir(path)):
		case c.files.protects(path):
			c.refuseProtected(path)
			return
		case c.files.placeOf(path).access != writable:
			c.refuseChange(path, false, err == nil && info.Mode().IsRegular())
			return
		}
	}
}
