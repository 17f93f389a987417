package shell

import (
	"slices"
	"strings"
)

// state is the shell at one point of a script. Copying it is cheap, as its table never changes.
type state struct {
	vars  *table
	shell int // how many shells lie around this one

	absent string // a file that a test has just found missing, whatever is there before the call

	dead      bool // this point is not reached; it is still judged, but gives way to one that is
	allexport bool // set -a
	traced    bool // set -x
	dotglob   bool // wildcards may match a leading dot
	blind     bool // any variable may have changed unseen
	remote    bool // the agent's own variables are not here
}

// The shell's own state is kept under names that no variable can have.
const (
	dirName      = "."
	dirStackName = "..."
	argsName     = "@"
)

func (w *walker) id(name string) int {
	id, seen := w.ids[name]
	if !seen {
		if w.ids == nil {
			w.ids = map[string]int{}
		}
		id = len(w.ids)
		w.ids[name] = id
	}
	return id
}

// Variables that the shell changes by itself.
var (
	counters = strings.Fields("? $ ! RANDOM SRANDOM SECONDS LINENO OPTIND HISTCMD BASHPID PPID UID EUID EPOCHSECONDS SHLVL PIPESTATUS")
	volatile = strings.Fields("_ - REPLY OPTARG MAPFILE FUNCNAME COPROC DIRSTACK GROUPS SHELLOPTS BASHOPTS EPOCHREALTIME")
)

func isVolatile(name string) bool {
	return slices.Contains(volatile, name) || strings.HasPrefix(name, "BASH_")
}

// lookup gives a variable as the script would see it.
func (w *walker) lookup(st state, name string) *binding {
	w.spend(stepCost / 4)
	b := w.visible(st, name, st.vars.get(w.id(name)))
	switch {
	case slices.Contains(counters, name):
		return &binding{name: name, options: [][]value{{anyNumber}}, integer: true}
	case name == dirName || name == dirStackName:
	case st.blind || isVolatile(name):
		b = b.with([]value{anyValues})
		b.flow = b.flow.with(w.mentioned) // as $_ and BASH_REMATCH hold earlier words
	}
	return b
}

// visible gives what the script has stored, if this shell can see it, and else the value from outside.
func (w *walker) visible(st state, name string, stored *binding) *binding {
	if stored != nil && (stored.shell == st.shell || stored.exported || name == dirName) {
		return stored
	}
	b := &binding{name: name, shell: st.shell, exported: true}
	text, given := w.env.Vars[name]
	if name == "HOME" {
		text = w.env.home()
		if st.remote {
			text = "~"
		}
		given = text != ""
	}
	switch {
	case name == "IFS":
		b.options, b.exported = [][]value{{known(defaultIFS)}}, false
	case name == "PWD":
		b.options = w.lookup(st, dirName).options
	case given && (!st.remote || name == "HOME"):
		b.options = [][]value{{known(text)}}
	case name == "CDPATH" && stored == nil, name == dirStackName:
		b.options, b.exported = [][]value{{}}, false
	default:
		b.options, b.exported = [][]value{{anyValues}}, false
		if name != argsName && name != "0" {
			b.flow = &flow{variables: []string{name}}
		}
	}
	if stored != nil { // the name may have been exported before the script began
		b = b.with(stored.options...)
		b.flow = b.flow.with(stored.flow)
	}
	return b
}

func (w *walker) put(st state, b *binding) state {
	w.spend(stepCost)
	st.vars = st.vars.put(w.id(b.name), b)
	return st
}

// set gives a variable new values, as an assignment does.
func (w *walker) set(st state, name string, from *flow, options ...[]value) state {
	old := w.lookup(st, name)
	b := &binding{name: name, flow: from, shell: st.shell, exported: old.exported || st.allexport, typed: old.typed, integer: old.integer}
	if old.typed {
		b = b.with(old.options...).with([]value{anyValues})
	}
	st.dotglob = st.dotglob || name == "GLOBIGNORE"
	return w.put(st, b.with(options...))
}

// maybeSet adds to the values that a variable may have.
func (w *walker) maybeSet(st state, name string, from *flow, options ...[]value) state {
	return w.merge(st, w.set(st, name, from, options...))
}

func (w *walker) setDir(st state, dir value) state {
	st = w.put(st, &binding{name: dirName, options: [][]value{{dir}}, shell: st.shell})
	if id, seen := w.ids["PWD"]; seen {
		st.vars = st.vars.put(id, nil)
	}
	return st
}

// merge gives the state after one of two branches.
func (w *walker) merge(a, b state) state { return w.combine(a, b, false) }

// combine merges two states. With widen, a variable that still changes becomes unknown, so that loops settle.
func (w *walker) combine(a, b state, widen bool) state {
	if a.dead != b.dead {
		if a.dead {
			return b
		}
		return a
	}
	merged := a
	merged.allexport, merged.dotglob, merged.blind = a.allexport || b.allexport, a.dotglob || b.dotglob, a.blind || b.blind
	merged.traced = a.traced || b.traced
	if a.absent != b.absent {
		merged.absent = ""
	}
	merged.vars = a.vars.combine(b.vars, func(x, y *binding) *binding {
		name := firstOf(x, y).name
		seen := w.visible(a, name, x)
		if joined := w.unite(seen, w.visible(b, name, y), widen); joined != seen {
			joined.shell = a.shell
			return joined
		}
		return x
	})
	return merged
}

func firstOf(a, b *binding) *binding {
	if a != nil {
		return a
	}
	return b
}

// unite gives a itself if b adds nothing to it.
func (w *walker) unite(a, b *binding, widen bool) *binding {
	for _, option := range b.options {
		w.spend(stepCost/8 + len(option))
	}
	united := a.with(b.options...)
	if widen && len(united.options) > len(a.options) {
		united = a.with([]value{widest(united.options)})
	}
	united.flow = a.flow.with(b.flow)
	united.exported, united.typed, united.integer = a.exported && b.exported, a.typed || b.typed, a.integer || b.integer
	was, is := a.flow.get(), united.flow.get()
	if len(united.options) == len(a.options) && united.exported == a.exported && united.typed == a.typed && united.integer == a.integer &&
		is.fetched == was.fetched && len(is.variables) == len(was.variables) {
		return a
	}
	return united
}

// widest is the unknown value that covers all the options.
func widest(options [][]value) value {
	for _, option := range options {
		if len(option) != 1 || !option[0].number && (option[0].unknown || !isNumber(option[0].text)) {
			return anyValues
		}
	}
	return anyNumber
}

// outcome is the state after a command, by whether it succeeded.
type outcome struct {
	ok, failed state
	printed    *stream // nil when nothing is known of it
}

func both(st state) outcome { return outcome{ok: st, failed: st} }

func unreached(st state) state {
	st.dead = true
	return st
}

func (w *walker) join(o outcome) state { return w.merge(o.ok, o.failed) }

func (w *walker) either(a, b outcome) outcome {
	out := outcome{ok: w.merge(a.ok, b.ok), failed: w.merge(a.failed, b.failed)}
	if a.printed != nil && b.printed != nil && len(a.printed.texts) > 0 && len(b.printed.texts) > 0 && len(a.printed.texts) < maxOptions {
		out.printed = &stream{texts: slices.Concat(a.printed.texts, b.printed.texts)}
	}
	return out
}
