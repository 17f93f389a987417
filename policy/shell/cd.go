package shell

import (
	"path"
	"slices"
	"strings"
)

// changeDir follows cd, pushd and popd.
func (c *command) changeDir() outcome {
	from := c.dir()
	targets, stack := c.destinations(from)
	st := c.set(c.set(c.st, dirStackName, nil, stack), "OLDPWD", nil, []value{from})
	out := outcome{ok: unreached(st), failed: c.st}
	for _, target := range targets {
		dirs, certain := c.enter(from, target)
		for _, dir := range dirs {
			out.ok = c.merge(out.ok, c.setDir(st, dir))
		}
		if (certain || c.behind != nil) && len(targets) == 1 && c.name != "chdir" { // bash has no chdir
			out.failed = unreached(c.st)
		}
	}
	return out
}

// destinations gives the folders that the command may ask for, and the stack of folders after it.
func (c *command) destinations(from value) (targets, stack []value) {
	args, stack := valuesOf(c.call.Operands), c.elements(dirStackName)
	if c.name == "pushd" {
		stack = slices.Concat([]value{from}, stack[:min(len(stack), maxNames)])
	}
	switch {
	case !c.plainChange(args), c.name == "popd" && len(stack) == 0: // a shell that lasts may have pushed one earlier
		return []value{unknownValue("")}, nil
	case c.name == "popd":
		return stack[:1], stack[1:]
	case len(args) == 0:
		return []value{c.scalar("HOME")}, stack
	case args[0].text == "-":
		return []value{c.scalar("OLDPWD")}, stack
	}
	return c.searchDirs(args[0]), stack
}

// plainChange reports whether the command names one folder, as opposed to turning the stack or being an error.
func (c *command) plainChange(args []value) bool {
	flags := len(c.call.Flags)
	if c.has("--") {
		flags--
	}
	switch {
	case len(args) > 1 || len(args) == 1 && strings.HasPrefix(args[0].text, "+"):
		return false
	case c.name == "pushd":
		return flags == 0 && len(args) == 1
	case c.name == "popd":
		return flags == 0 && len(args) == 0
	}
	return flags == 0 || flags == 1 && (c.has("-P") || c.has("-L"))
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
		c.spend(stepCost)
		if folder != "" && (target.unknown || c.disk.resolve(c.dir().text, target.text, true).IsDir) {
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
	c.spend(stepCost + len(dir.text))
	if dir.unknown || len(dir.text) > maxPath {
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
