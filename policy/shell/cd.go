package shell

import (
	"path"
	"slices"
	"strings"
)

// changeDir follows cd, pushd and popd.
func (c *command) changeDir() outcome {
	from, args := c.dir(), valuesOf(c.call.Operands)
	st := c.st
	var targets []value
	switch stack := c.name == "pushd" || c.name == "popd"; {
	case len(args) > 1 || len(c.call.Unknown) > 0 && len(args) == 0 || len(c.call.UnknownFlags) > 0,
		stack && (len(c.call.Flags) > 0 && !c.has("--") || len(args) == 1 && strings.HasPrefix(args[0].text, "+")),
		c.name == "pushd" && len(args) == 0, c.name == "popd" && len(args) > 0:
		targets, st = []value{unknownValue("")}, c.set(st, dirStackName, nil, nil)
	case c.name == "popd":
		targets = []value{unknownValue("")} // a shell that lasts may have pushed one earlier
		if pushed := c.elements(dirStackName); len(pushed) > 0 {
			targets, st = pushed[:1], c.set(c.st, dirStackName, nil, pushed[1:])
		}
	case len(args) == 0:
		targets = []value{c.scalar("HOME")}
	case args[0].text == "-":
		targets = []value{c.scalar("OLDPWD")}
	default:
		targets = c.searchDirs(args[0])
	}
	if c.name == "pushd" && len(targets) > 0 && len(args) == 1 && len(c.call.Flags) == 0 && !strings.HasPrefix(args[0].text, "+") {
		pushed := c.elements(dirStackName)
		st = c.set(st, dirStackName, nil, slices.Concat([]value{from}, pushed[:min(len(pushed), maxNames)]))
	}
	st = c.set(st, "OLDPWD", nil, []value{from})
	out := outcome{ok: unreached(st), failed: c.st}
	for _, target := range targets {
		dirs, certain := c.enter(from, target)
		for _, dir := range dirs {
			out.ok = c.merge(out.ok, c.setDir(st, dir))
		}
		if certain && len(targets) == 1 {
			out.failed = unreached(c.st)
		}
	}
	return out
}

// searchDirs gives the folders that a name could mean, by CDPATH.
func (c *command) searchDirs(name value) []value {
	first, _, _ := strings.Cut(name.text, "/")
	search := c.scalar("CDPATH")
	switch {
	case isAbs(name.prefix()) || first == "." || first == ".." || search.text == "" && !search.unknown:
		return []value{name}
	case search.unknown:
		return []value{name, unknownValue("")}
	}
	targets := []value{name}
	for folder := range strings.SplitSeq(search.text, ":") {
		target := joinDir(known(folder), name)
		if c.spend(stepCost); folder != "" && (target.unknown || c.disk.resolve(c.dir().text, target.text, true).IsDir) {
			targets = append(targets, target)
		}
	}
	return targets
}

// enter gives the folders that cd may end in, and whether it is sure to succeed.
func (c *command) enter(from, target value) (dirs []value, certain bool) {
	dir := joinDir(from, target)
	if c.sc.remote && strings.HasPrefix(target.text, "~") {
		dir = target
	}
	if c.spend(stepCost + len(dir.text)); dir.unknown || len(dir.text) > maxPath {
		return []value{unknownValue("")}, false
	}
	logical := known(path.Clean(dir.text))
	if c.sc.remote {
		return []value{logical}, false
	}
	// Bash takes ".." from the path as written, unless told otherwise or that fails.
	physical := c.disk.resolve("/", dir.text, true)
	if !c.has("-P") && c.disk.resolve("/", logical.text, true).path != physical.path {
		return []value{logical, known(physical.path)}, false
	}
	if c.has("-P") {
		logical = known(physical.path)
	}
	return []value{logical}, physical.IsDir && !c.doubts.cd && c.disk.lookup(under(dir.text, ".")).exists
}
