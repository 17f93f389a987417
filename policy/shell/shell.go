// Package shell turns shell text into the actions that it would take: the
// commands, and the files and addresses that they use. It gives facts, never
// verdicts, and runs nothing. Where a value depends on a branch, each
// possibility becomes an action; what cannot be known is marked as unknown.
package shell

import (
	"errors"
	"fmt"

	"mvdan.cc/sh/v3/syntax"

	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/argv"
	"github.com/terminal-to-web/ttw/policy/shell/internal/tasks"
)

// Env is where a script would run.
type Env struct {
	Dir      string            // absolute
	Vars     map[string]string // the variables whose values are known, such as HOME
	Grammars *argv.Grammars
	FS       FS // nil means the real file system
	Shell    Dialect

	// Mentions reports whether a policy holds a word or number, in lower case. With it, a long list of files is
	// judged by a sample, and marked as unknown. Without it, every file is an action.
	Mentions func(word string) bool

	// With Tasks, what is inside scripts and tasks is followed, into the files that are Readable. Their text shows in the actions.
	Tasks    *Tasks
	Readable func(path string) bool
}

// Dialect says which shell reads a script.
type Dialect int

// The dialects. With BashOrZsh, the actions of both readings are given.
const (
	Bash Dialect = iota
	Zsh
	BashOrZsh
)

// The limits on a script.
const (
	maxBytes   = 1 << 20
	maxNesting = 64
	maxActions = 10_000
	maxWork    = 32 << 20 // about one unit for each byte expanded; see spend
	stepCost   = 128      // of a statement, a word or a look at the disk
)

// ErrLimit is wrapped by the error for a script that is past a limit.
var ErrLimit = errors.New("the command is past a limit")

// overLimit is the panic that abandons a walk.
type overLimit string

// Actions lists what script would do, in order. Text that cannot be parsed is
// an action too, after those of the statements before it. The actions found
// behind names come last. An error means that the script was not judged, and
// names the limit or the problem.
func Actions(script string, env Env) (actions []policy.Action, err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case overLimit:
			actions, err = nil, fmt.Errorf("%w: %s; split it up, or put it in a script file", ErrLimit, cause)
		default:
			actions, err = nil, fmt.Errorf("reading the command failed: %v", cause)
		}
	}()
	if len(script) > maxBytes {
		panic(overLimit("it is longer than 1 MiB"))
	}
	actions = read(script, env, env.Shell == Zsh)
	if env.Shell == BashOrZsh {
		actions = withReading(actions, read(script, env, true))
	}
	return actions, nil
}

func read(script string, env Env, zsh bool) []policy.Action {
	w := &walker{env: env, disk: newDisk(env.FS)}
	w.shell(script, w.setDir(state{}, env.dir()), scope{zsh: zsh})
	w.uncalledFunctions()
	return append(w.actions, w.behindNames()...)
}

// walker holds what lasts for a whole script, whatever branch is taken.
type walker struct {
	env     Env
	disk    *disk
	actions []policy.Action
	work    int

	ids       map[string]int          // variables' places in a table
	results   map[syntax.Node]*stream // what each substitution printed when it last ran
	functions map[string][]*function  // every definition seen
	defined   []*function             // the same, in order
	renamed   map[string]bool         // aliases and hashed names
	arrays    map[string]bool         // the names that have been given a list
	sourced   []string                // files
	traps     []trap                  // of the current shell
	readers   []reader                // >(...) that wait for their statement's output
	locals    *[]string               // the names that the running function has made local
	jumps     *state                  // where break, continue and return were reached
	aborts    *state                  // where an error could have made bash drop the rest of its line
	mentioned *flow                   // the variables from outside that the script has expanded so far
	output    *flow                   // what has printed since the enclosing capture began
	inherited *stream                 // standard input, after exec has redirected it
	names     []named                 // the commands to follow once the script has been walked
	behind    *named                  // the one being followed, if this walker is not the call's own
	cut       bool                    // a part of a script or task lies past a limit

	doubts struct {
		cd      bool // a folder that exists may not be entered
		stdout  bool // /dev/stdout may be a file that was opened to be read
		parse   bool // the parser has lost its way
		returns bool // text may hold the stand-in for a carriage return
	}
}

// scope is what a statement gets from those around it.
type scope struct {
	source   string           // the text being walked
	position *policy.Position // of the word that held source; nil for the script itself
	depth    int
	stdin    *stream // nil when it is the agent's own
	stdout   []int   // the actions that write the files where its output goes
	wrappers []string

	evaluating []string // the values that arithmetic is in the middle of

	step *tasks.Step // what is being walked, inside a script or task
	dead bool        // the statement is not reached

	zsh, remote, piped, captured bool
}

func (sc scope) deeper() scope {
	if sc.depth++; sc.depth > maxNesting {
		panic(overLimit("it nests more than 64 deep"))
	}
	return sc
}

func (sc scope) locate(node syntax.Node) *policy.Position {
	if sc.position != nil {
		return sc.position
	}
	start := node.Pos()
	end := min(int(node.End().Offset()), len(sc.source))
	return &policy.Position{Start: min(int(start.Offset()), end), End: end, Line: int(start.Line()), Column: int(start.Col())}
}

// written gives a node's text, for a part whose value is unknown.
func (sc scope) written(node syntax.Node) string {
	end := min(int(node.End().Offset()), len(sc.source))
	return sc.source[min(int(node.Pos().Offset()), end):end]
}

// spend keeps the walk's time in bounds, whatever loops and expansions multiply.
func (w *walker) spend(units int) {
	if w.work += units; w.work+w.disk.looks*stepCost > maxWork {
		panic(overLimit("its loops and expansions are too large to follow"))
	}
}

func (w *walker) emit(a policy.Action, sc scope) int {
	if len(w.actions) >= maxActions {
		panic(overLimit("it holds more than 10,000 actions"))
	}
	w.spend(stepCost + len(a.Entries)*stepCost/8)
	a.Wrappers = sc.wrappers
	a.Remote, a.Source = a.Remote || sc.remote, sc.origin(a.Position)
	w.actions = append(w.actions, a)
	return len(w.actions) - 1
}

// remark emits the action of shell syntax that runs no program, as the command ":".
func (w *walker) remark(position *policy.Position, sc scope, unknown ...string) *policy.Action {
	call := w.env.Grammars.Parse([]argv.Word{{Text: ":"}})
	a := policy.Action{Kind: policy.KindCommand, Position: position, Program: ":", Effects: call.Effects, Unknown: unknown}
	return &w.actions[w.emit(a, sc)]
}
