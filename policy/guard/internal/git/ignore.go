package git

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/terminal-to-web/ttw/internal/disk"
	"github.com/terminal-to-web/ttw/internal/pathname"
)

// pattern is a line of an ignore file, as gitignore(5) describes it.
type pattern struct {
	glob                       string
	negated, anchored, folders bool
}

var noBraces = strings.NewReplacer(`\{`, `\{`, `\}`, `\}`, "{", `\{`, "}", `\}`)

// Ignores reports whether the ignore files match a path under the top of the worktree, or a folder above it.
func (r *Repo) Ignores(file string, isDir bool) bool {
	name := r.relative(file)
	for i, letter := range name {
		if letter == '/' && r.excludes(name[:i], true) {
			return true
		}
	}
	return name != "" && r.excludes(name, isDir)
}

// excludes lets the last pattern of the nearest file decide.
func (r *Repo) excludes(name string, isDir bool) bool {
	for end := len(name); end >= 0; {
		end = strings.LastIndexByte(name[:end], '/')
		for _, p := range slices.Backward(r.patternsIn(name[:end+1])) {
			subject := name[end+1:]
			if !p.anchored {
				subject = path.Base(subject)
			}
			if (isDir || !p.folders) && doublestar.MatchUnvalidated(p.glob, subject) {
				return !p.negated
			}
		}
	}
	return false
}

// patternsIn reads the patterns of a folder, given as "" or "a/b/".
func (r *Repo) patternsIn(folder string) []pattern {
	patterns, read := r.patterns[folder]
	if read {
		return patterns
	}
	files := []string{r.Top + "/" + folder + ".gitignore"}
	if folder == "" {
		own := cmp.Or(r.Setting("core.excludesfile"), r.user.ConfigHome+"/git/ignore")
		files = []string{pathname.Expand(r.user.Home, own), r.common() + "/info/exclude", files[0]}
	}
	for _, file := range files {
		text, _ := disk.ReadPlain(file, maxText) // most folders have none
		for line := range strings.Lines(strings.TrimPrefix(string(text), "\ufeff")) {
			if p, ok := parsePattern(line); ok {
				patterns = append(patterns, p)
			}
		}
	}
	if r.patterns == nil {
		r.patterns = map[string][]pattern{}
	}
	r.patterns[folder] = patterns
	return patterns
}

func parsePattern(line string) (p pattern, ok bool) {
	if line = strings.TrimRight(line, " \r\n"); line == "" || line[0] == '#' {
		return p, false
	} else if strings.HasSuffix(line, `\`) {
		line += " "
	}
	line, p.negated = strings.CutPrefix(line, "!")
	line, p.folders = strings.CutSuffix(line, "/")
	p.anchored = strings.Contains(line, "/")
	if strings.HasSuffix(line, "/**") {
		line += "/*" // what is in the folder, and not the folder
	}
	p.glob = noBraces.Replace(strings.TrimPrefix(line, "/"))
	return p, true
}
