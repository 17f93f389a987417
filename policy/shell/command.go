package shell

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/argv"
)

// simple walks a command of assignments, words and redirects.
func (w *walker) simple(call *syntax.CallExpr, redirects []*syntax.Redirect, st state, sc scope) outcome {
	if len(call.Args) == 0 {
		after, shown := w.assignAll(call.Assigns, st, sc)
		w.remarkAssignments(shown, sc.locate(call), st, sc)
		if len(redirects) > 0 { // shells differ on which comes first
			w.redirects(redirects, w.merge(st, after), sc)
		}
		return both(after)
	}
	if outer := sc.stdin; outer != nil { // even with a redirect of its own, as exec's outlasts it
		defer func() { outer.taken = true }()
	}
	st, sc = w.redirects(redirects, w.scan(st, sc, call.Args...), sc)
	out := w.prefixed(call.Assigns, sc.locate(call), st, sc, func(x *world) []argv.Word { return x.words(call.Args) })
	if len(redirects) > 0 {
		out.failed = w.merge(out.failed, st) // a redirect that fails keeps the command from running
	}
	return out
}

func (w *walker) assignAll(assigns []*syntax.Assign, st state, sc scope) (after state, shown map[string]value) {
	if len(assigns) > 0 {
		shown = make(map[string]value, len(assigns))
	}
	for _, a := range assigns {
		st, shown[a.Name.Value] = w.assign(a, st, sc)
	}
	return st, shown
}

func (w *walker) remarkAssignments(shown map[string]value, at *policy.Position, st state, sc scope) {
	a := w.remark(at, sc)
	for name, v := range shown {
		record(a, name, v, st.allexport)
	}
}

// In a POSIX shell, assignments before these builtins last.
var specialBuiltins = strings.Fields(": . source break continue eval exec export readonly return set shift times trap unset")

// prefixed runs the words that expand gives, with assignments that are for that command alone.
func (w *walker) prefixed(assigns []*syntax.Assign, at *policy.Position, st state, sc scope, expand func(*world) []argv.Word) outcome {
	assigned, shown := w.assignAll(assigns, st, sc)
	names := slices.Sorted(maps.Keys(shown))
	return w.outcomes(st, sc, func(x *world) outcome {
		words := expand(x)
		if len(words) == 0 {
			w.remarkAssignments(shown, at, st, sc)
			return both(assigned)
		}
		for _, name := range names {
			b := *w.lookup(assigned, name)
			b.exported = true
			x.st = w.put(x.st, &b)
		}
		during := x.st
		out := x.run(words, at, shown, true)
		for _, name := range names {
			restore := func(after state) state {
				restored := w.put(after, w.lookup(st, name))
				if id := w.id(name); after.vars.get(id) != during.vars.get(id) || slices.Contains(specialBuiltins, words[0].Text) {
					return w.merge(restored, after)
				}
				return restored
			}
			out.ok, out.failed = restore(out.ok), restore(out.failed)
		}
		return out
	})
}

// command is a command being judged, in one world.
type command struct {
	*world
	words  []argv.Word
	call   *argv.Call
	name   string // as it was called
	cwd    value  // after the program's own change of folder
	action int    // its place among the actions
}

func (c *command) has(flag string) bool {
	_, given := c.call.Flags[flag]
	return given
}

// run judges a command whose words are expanded. One that a wrapper runs is not direct, and is never a function.
func (x *world) run(words []argv.Word, at *policy.Position, assigned map[string]value, direct bool) outcome {
	x.spend(len(words) * stepCost / 8)
	c := &command{world: x, words: words, call: x.env.Grammars.Parse(words), name: words[0].Text, cwd: x.dir()}
	defer func(stdin *stream) { x.sc.stdin = stdin }(x.sc.stdin)
	x.sc.stdin = cmp.Or(x.sc.stdin, x.inherited).asInput(x.sc.depth)
	for _, v := range c.call.Values {
		if v.Role == argv.Chdir {
			c.cwd = joinDir(c.cwd, valueOf(v.Word))
		}
	}
	a := c.describe(at)
	for name, v := range assigned {
		if name != "IFS" || c.name != "read" { // there it only says where to cut the line
			record(&a, name, v, true)
		}
	}
	redefined := direct && (x.functions[c.name] != nil || x.renamed[c.name])
	if redefined {
		a.Unknown = withUnknown(a.Unknown, policy.UnknownRedefined)
	}
	c.action = x.emit(a, x.sc)
	printed := c.uses()
	c.noteContent()
	out := c.builtin()
	if out.printed == nil {
		out.printed = printed
	}
	c.trace()
	c.noteName()
	vanishes := words[0].Splits && words[0].Known == 0 || x.sc.zsh && c.name == "-" // it may expand to nothing, or only modify the next
	if vanishes && len(words) > 1 && !words[1].Unknown {
		x.run(words[1:], at, nil, direct)
	}
	if redefined && x.behind != nil && len(x.functions[c.name]) == 1 {
		x.actions = x.actions[:c.action] // the script has defined it, so no program of that name runs
		return x.callFunctions(words, both(unreached(x.st)))
	} else if redefined {
		return x.callFunctions(words, both(x.merge(x.st, x.join(out))))
	}
	return out
}

func joinDir(dir, to value) value {
	if isAbs(to.prefix()) || to.unknown && to.known == 0 {
		return value{text: to.text, unknown: to.unknown, known: to.known}
	}
	return concat(dir, known("/"), to)
}

// describe gives the facts that a command has by its words alone.
func (c *command) describe(at *policy.Position) policy.Action {
	call, from := c.call, flowOf(c.words)
	a := policy.Action{
		Kind: policy.KindCommand, Position: at, Unknown: call.Unknown, UnknownWords: call.UnknownFlags,
		Program: call.Program, Subcommand: call.Subcommand, Effects: call.Effects, Flags: call.Flags,
		Argv: texts(c.words), Operands: texts(call.Operands),
		ReadsEnv: call.ReadsEnv, Sourced: c.sourced, Piped: c.sc.piped, Captured: c.sc.captured,
	}
	for _, word := range c.words {
		if word.Unknown {
			a.UnknownWords = append(a.UnknownWords, word.Text)
		}
		if pipe := originOf(word).pipe; pipe != nil {
			c.output = c.output.with(pipe.flow)
		}
	}
	if c.sc.stdin != nil {
		a.Upstream = c.sc.stdin.flow.get().programs
		from = from.with(c.sc.stdin.flow)
	}
	a.Variables = from.get().variables
	if c.sc.piped || c.sc.captured || len(c.readers) > 0 {
		c.output = c.output.with(from).with(&flow{programs: []string{call.Program}})
	}
	if !c.cwd.unknown && !c.sc.remote {
		a.Dir = c.disk.resolve("/", c.cwd.text, true).path
	}
	c.describeProgram(&a)
	return a
}

func (c *command) describeProgram(a *policy.Action) {
	word := c.words[0]
	folder, base := path.Split(c.name)
	// An unquoted folder could split into any command, but $(...)/bin/tool is how tools are commonly run.
	splits := word.Splits && (!strings.HasSuffix(folder, "/bin/") || originOf(word).flow.get().fetched)
	switch {
	case word.Unknown && (splits || folder == "" || strings.ContainsAny(base, "$`)}") || valueOf(word).found != nil):
		from := originOf(word).flow.get()
		a.Program, a.Downloaded, a.Upstream = "", from.fetched, union(a.Upstream, from.programs)
		a.Unknown = withUnknown(a.Unknown, policy.UnknownProgram)
	case folder == "":
	case word.Unknown || !isAbs(folder) && (c.dir().unknown || c.sc.remote):
		a.ProgramPath, a.Unknown = c.name, withUnknown(a.Unknown, policy.UnknownPath)
	case c.sc.remote:
		a.ProgramPath = path.Clean(c.name)
	default:
		a.ProgramPath = path.Join(c.disk.resolve(c.dir().text, folder, true).path, base)
	}
}

func texts(words []argv.Word) []string {
	if len(words) == 0 {
		return nil
	}
	list := make([]string, len(words))
	for i, word := range words {
		list[i] = word.Text
	}
	return list
}
