package shell

// This file follows what is inside scripts and tasks: a script file, or a task that a program such as make runs.
// That is done after the call itself has been walked, so nothing found here can change its actions.

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/argv"
	"github.com/terminal-to-web/ttw/policy/secrets"
	"github.com/terminal-to-web/ttw/policy/shell/internal/tasks"
)

// The bounds on what is followed for one call. A command with anything past them is marked as unknown.
const (
	maxBehindDepth   = 8
	maxBehindActions = 1000
	maxBehindWork    = 8 << 20
	maxSourceText    = 200
)

// Tasks says which program looks where for what a name stands for.
type Tasks struct{ runners *tasks.Runners }

// LoadTasks reads a bundle's decoded tasks/data.yaml.
func LoadTasks(data any) (*Tasks, error) {
	runners, err := tasks.Load(data)
	if err != nil {
		return nil, fmt.Errorf("tasks/data.yaml: %w", err)
	}
	return &Tasks{runners}, nil
}

// named is a command that may have a script or task to follow.
type named struct {
	words    []argv.Word
	call     *argv.Call
	script   string // the file that it runs as shell text
	program  string // the file that it is
	st       state
	at       *policy.Position // in the call's own text
	root     int              // the action there
	wrappers []string
	sourced  []string
	depth    int
}

// noteName queues a command to be followed.
func (c *command) noteName() {
	if c.env.Tasks == nil || c.sc.remote || c.behind != nil && c.st.dead {
		return
	}
	a := &c.actions[c.action]
	n := named{words: c.words, call: c.call, program: a.ProgramPath, st: c.st, at: a.Position, root: c.action, sourced: c.sourced}
	if c.call.Language == string(argv.Shell) && !c.has("-n") {
		n.script = a.Script
	}
	if n.script == "" && n.program == "" && !c.env.Tasks.runners.Runs(c.name) || c.behind != nil && c.sources() {
		return
	}
	n.wrappers = append(slices.Clip(c.sc.wrappers), c.call.Program)
	if c.behind != nil {
		n.at, n.root, n.depth = c.behind.at, c.behind.root, c.behind.depth+1
	}
	c.names = append(c.names, n)
}

func (c *command) sources() bool { return c.name == "source" || c.name == "." }

// follower walks what is inside scripts and tasks of one call.
type follower struct {
	*walker
	found []policy.Action
	seen  map[string]bool // the steps walked, and the actions found
}

// behindNames gives the actions of all that the call's commands run by name.
func (w *walker) behindNames() []policy.Action {
	if len(w.names) == 0 {
		return nil
	}
	w.disk.looks = 0
	f := &follower{walker: &walker{env: w.env, disk: w.disk, ids: w.ids, names: w.names, work: maxWork - maxBehindWork}, seen: map[string]bool{}}
	for i := 0; i < len(f.names); i++ {
		n := f.names[i]
		var steps []tasks.Step
		f.withinLimits(func() { steps = f.steps(n) })
		for _, step := range steps {
			f.follow(n, step)
		}
		if f.cut {
			w.doubt(n.root, policy.UnknownLimit)
			f.cut = false
		}
	}
	return f.found
}

// withinLimits lets run end early at a limit.
func (w *walker) withinLimits(run func()) {
	defer func() {
		if cause := recover(); cause != nil {
			if _, limit := cause.(overLimit); !limit {
				panic(cause)
			}
			w.cut = true
		}
	}()
	run()
}

func (f *follower) steps(n named) (steps []tasks.Step) {
	f.worlds(n.st, scope{}, func(x *world) {
		dir := x.dir()
		if text, ok := x.scriptText(n.script, true); ok {
			steps = append(steps, tasks.Step{File: n.script, Line: 1, Text: text, Args: n.call.Arguments})
		} else if text, ok := x.scriptText(n.program, false); ok && !x.env.Tasks.runners.Runs(n.program) {
			steps = append(steps, tasks.Step{File: n.program, Line: 1, Text: text, Args: n.words[1:]})
		} else if !dir.unknown {
			steps = append(steps, x.env.Tasks.runners.Steps(n.words, n.call, dir.text, project{x})...)
		}
	})
	return steps
}

// scriptText gives a file's text if it is for a shell: by its #! line, or else by its name or by being given to one.
func (x *world) scriptText(file string, given bool) (string, bool) {
	if !given && !x.isForShell(file) {
		return "", false
	}
	return project{x}.Read(file)
}

func (x *world) isForShell(file string) bool {
	first, _, _ := strings.Cut(project{x}.head(file), "\n")
	interpreter, marked := strings.CutPrefix(first, "#!")
	if !marked {
		return slices.Contains(x.env.Tasks.runners.ShellSuffixes, path.Ext(file))
	}
	return slices.ContainsFunc(strings.Fields(interpreter), func(word string) bool {
		return x.env.Grammars.Parse([]argv.Word{{Text: word}}).Language == string(argv.Shell)
	})
}

// follow walks one step in a shell of its own.
func (f *follower) follow(n named, step tasks.Step) {
	key := fmt.Sprint(step.File, step.Line, step.Text, step.Dir, texts(step.Args), n.st.vars.get(f.id(dirName)).options)
	if f.seen[key] {
		return
	}
	if n.depth >= maxBehindDepth || len(f.found) >= maxBehindActions {
		f.cut = true
		return
	}
	f.seen[key] = true
	w := &walker{env: f.env, disk: f.disk, ids: f.ids, work: f.work, names: f.names, sourced: n.sourced, behind: &n}
	first, _, _ := strings.Cut(step.Text, "\n")
	zsh := isZshProgram(n.words[0].Text) || strings.HasPrefix(first, "#!") && slices.ContainsFunc(strings.Fields(first), isZshProgram)
	w.withinLimits(func() {
		st := state{vars: n.st.vars, shell: n.st.shell + 1, blind: n.st.blind}
		if step.Dir != "" {
			st = w.setDir(st, known(step.Dir))
		} else {
			st = w.set(st, "0", nil, []value{known(step.File)})
		}
		w.shell(step.Text, w.set(st, argsName, flowOf(step.Args), valuesOf(step.Args)), scope{wrappers: n.wrappers, step: &step, zsh: zsh})
	})
	f.work, f.names, f.cut = w.work, w.names, f.cut || w.cut
	for _, a := range w.actions {
		f.keep(a, n.at)
	}
}

// keep adds an action, unless it is never reached, is only syntax, or has been found already.
func (f *follower) keep(a policy.Action, at *policy.Position) {
	source := a.Source
	setsSecret := slices.ContainsFunc(slices.Collect(maps.Keys(a.Assignments)), secrets.SecretName) // by which a record knows to mask it
	if source == nil || a.Program == ":" && a.Cause == "" && !setsSecret {
		return
	}
	a.Source, a.Position = nil, nil
	switch key := identity(a); {
	case f.seen[key]:
	case len(f.found) >= maxBehindActions:
		f.cut = true
	default:
		f.seen[key] = true
		a.Source, a.Position = source, at
		f.found = append(f.found, a)
	}
}

// origin names the line that an action inside a script or task comes from. It is nil for a line that is not reached.
func (sc scope) origin(at *policy.Position) *policy.Source {
	step := sc.step
	if step == nil || sc.dead || at == nil {
		return nil
	}
	start := min(at.Start, len(step.Text))
	text, _, _ := strings.Cut(step.Text[strings.LastIndexByte(step.Text[:start], '\n')+1:], "\n")
	text = strings.TrimSpace(text)
	return &policy.Source{
		File: step.File, Kind: step.Kind, Name: step.Name, Line: step.Line + at.Line - 1,
		Text: strings.ToValidUTF8(text[:min(len(text), maxSourceText)], ""),
	}
}

// sourceFile follows a file that a script sources, in that script's own shell.
func (c *command) sourceFile(file string) (outcome, bool) {
	text, ok := c.scriptText(file, true)
	if ok && c.sc.depth > maxNesting/2 {
		ok, c.cut = false, true
	}
	if !ok {
		return outcome{}, false
	}
	st, sc := c.st, c.sc.deeper()
	sc.position, sc.step = nil, &tasks.Step{File: file, Line: 1, Text: text}
	return c.catchJumps(st, func() outcome { return c.script(text, st, sc) }), true
}
