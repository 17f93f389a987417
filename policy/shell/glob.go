package shell

import (
	"regexp"
	"strings"

	"mvdan.cc/sh/v3/pattern"
)

const (
	maxMatches     = 1000 // of one glob
	maxGlobFolders = 500  // read for one glob
)

// globber finds the files that a pattern names.
type globber struct {
	disk    *disk
	dir     string
	dots    bool // wildcards match a leading dot
	folders int
	partial bool // a bound was reached, so there may be more
}

func (g *globber) expand(glob string) []string {
	matches := []string{""}
	parts := strings.Split(glob, "/")
	checked := true
	for i, part := range parts {
		slash := "/"
		if i == len(parts)-1 {
			slash = ""
		}
		checked = pattern.HasMeta(part, 0)
		switch {
		case part == "**" && slash != "": // as in zsh, and in bash with globstar: a superset of plain bash's matches
			matches = g.descend(matches)
		case checked:
			matches = g.match(matches, part, slash)
		default:
			for j := range matches {
				matches[j] += unescape(part) + slash
			}
			g.disk.looks += len(matches)
		}
	}
	if checked {
		return matches
	}
	var existing []string
	for _, name := range matches {
		if p := g.disk.resolve(g.dir, name, false); name != "" && p.exists && (p.IsDir || !strings.HasSuffix(name, "/")) {
			existing = append(existing, name)
		}
	}
	return existing
}

func (g *globber) list(folder string) []Entry {
	if g.folders++; g.folders > maxGlobFolders {
		g.partial = true
		return nil
	}
	p := g.disk.resolve(g.dir, folder, true)
	if !p.IsDir {
		return nil
	}
	entries, complete := g.disk.list(p.path)
	g.partial = g.partial || !complete
	return entries
}

func (g *globber) match(folders []string, part, slash string) (matches []string) {
	g.disk.looks += len(part)
	expression, err := pattern.Regexp(part, pattern.EntireString)
	if err != nil {
		g.partial = true
		return nil
	}
	matcher, err := regexp.Compile(expression)
	if err != nil {
		g.partial = true
		return nil
	}
	dots := g.dots || strings.HasPrefix(part, ".") || strings.HasPrefix(part, `\.`)
	for _, folder := range folders {
		for _, entry := range g.list(folder) {
			if entry.Name[0] == '.' && !dots || !matcher.MatchString(entry.Name) {
				continue
			}
			if slash != "" && !entry.IsDir && !g.disk.resolve(g.dir, folder+entry.Name, true).IsDir {
				continue
			}
			if len(matches) == maxMatches {
				g.partial = true
				return matches
			}
			matches = append(matches, folder+entry.Name+slash)
		}
	}
	return matches
}

// descend adds all the folders under those given, and the links to folders directly in them.
func (g *globber) descend(folders []string) []string {
	given := len(folders)
	for i := 0; i < len(folders) && !g.partial; i++ {
		for _, entry := range g.list(folders[i]) {
			name := folders[i] + entry.Name
			if (entry.Name[0] != '.' || g.dots) && (entry.IsDir || i < given && g.disk.resolve(g.dir, name, true).IsDir) {
				folders = append(folders, name+"/")
			}
		}
	}
	return folders[:min(len(folders), maxMatches)]
}

// unescape drops the backslashes that quote.
func unescape(s string) string {
	if !strings.Contains(s, `\`) {
		return s
	}
	var out strings.Builder
	for i := 0; i < len(s); i++ {
		if s[i] == '\\' && i+1 < len(s) {
			i++
		}
		out.WriteByte(s[i])
	}
	return out.String()
}
