// Package shell turns shell text into the actions that it would take: the
// commands, and the files and addresses that they use. It gives facts, never
// verdicts, and runs nothing. Where a value depends on a branch, each
// possibility becomes an action; what cannot be known is marked as unknown.
package shell

import (
	"errors"
	"fmt"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/argv"
)

// Env is where a script would run.
type Env struct {
	Dir      string            // absolute
	Vars     map[string]string // the variables whose values are known, such as HOME
	Grammars *argv.Grammars
	FS       FS // nil means the real file system
}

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
// an action too, after those of the statements before it. An error means that
// the script was not judged, and names the limit or the fault.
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
	w := &walker{env: env, disk: newDisk(env.FS)}
	w.shell(script, w.setDir(state{}, env.dir()), scope{})
	w.uncalledFunctions()
	return w.actions, nil
}

// walker holds what lasts for a whole script, whatever branch is taken.
type walker struct {
	env     Env
	disk    *disk
	actions []policy.Action
	work    int

	ids       map[string]int            // variables' places in a table
	results   map[syntax.Node]*stream   // what each substitution printed when it last ran
	functions map[string][]*function    // every definition seen
	defined   []*function               // the same, in order
	renamed   map[string]bool           // aliases and hashed names
	sourced   []string                  // files
	traps     []trap                    // of the current shell
	readers   []reader                  // >(...) that wait for their statement's output
	locals    *[]string                 // the names that the running function has made local
	jumps     *state                    // where break, continue and return were reached
	output    *flow                     // what has printed since the enclosing capture began
	inherited *stream                   // standard input, after exec has redirected it
	doubts    struct{ cd, stdout bool } // a folder that exists may not be entered; /dev/stdout may be a file
}

// scope is what a statement gets from those around it.
type scope struct {
	source   string           // the text being walked
	position *policy.Position // of the word that held source; nil for the script itself
	depth    int
	stdin    *stream // nil when it is the agent's own
	wrappers []string

	evaluating []string // the values that arithmetic is in the middle of

	remote, piped, captured bool
	tested                  bool // its status is looked at, so that set -e does not apply
}

func (sc scope) deeper() scope {
	if sc.depth++; sc.depth > maxNesting {
		panic(tooDeep)
	}
	return sc
}

const tooDeep = overLimit("it nests more than 64 deep")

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
	a.Remote = a.Remote || sc.remote
	w.actions = append(w.actions, a)
	return len(w.actions) - 1
}

// remark emits the action of shell syntax that runs no program, as the command ":".
func (w *walker) remark(position *policy.Position, sc scope, unknown ...string) *policy.Action {
	call := w.env.Grammars.Parse([]argv.Word{{Text: ":"}})
	a := policy.Action{Kind: policy.KindCommand, Position: position, Program: ":", Effects: call.Effects, Unknown: unknown}
	return &w.actions[w.emit(a, sc)]
}

// shell walks the script of a shell of its own, traps included.
func (w *walker) shell(script string, st state, sc scope) {
	outer := w.traps
	w.traps = nil
	st = w.join(w.script(script, st, sc))
	for i := 0; i < len(w.traps); i++ { // a trap may set another
		t := w.traps[i]
		w.script(t.code, w.merge(t.set, st), t.scope.deeper())
	}
	w.traps = outer
}

// carriageReturn stands in for that character, which bash takes as part of a word but the parser as a space.
const carriageReturn = "\x1e"

// script walks shell text in the current shell.
func (w *walker) script(text string, st state, sc scope) outcome {
	w.spend(len(text))
	sc.source = text
	if strings.ContainsRune(text, 0) {
		w.remark(sc.from(0), sc, policy.UnknownSyntax)
	}
	if !strings.Contains(text, "\r") {
		return w.parsed(st, sc)
	}
	// Some shells drop the CR of a CRLF. Where keeping it changes what runs, both readings count.
	w.doubts.cd = true
	out := w.parsed(st, sc)
	if strings.Count(text, "\r") > strings.Count(text, "\r\n") || strings.Contains(text, "\\\r") || strings.Contains(text, "<<") {
		exact, _ := parse(strings.ReplaceAll(text, "\r", carriageReturn), syntax.LangBash) // an error was reported above, or stops bash too
		out = w.either(out, w.list(exact, st, sc))
	}
	return out
}

func (w *walker) parsed(st state, sc scope) outcome {
	stmts, err := parse(sc.source, syntax.LangBash)
	out := w.list(stmts, st, sc)
	if err == nil {
		return out
	}
	rest := 0
	if len(stmts) > 0 {
		rest = min(int(stmts[len(stmts)-1].End().Offset()), len(sc.source))
	}
	zsh, err := parse(sc.source, syntax.LangZsh)
	if err != nil {
		w.remark(sc.from(rest), sc, policy.UnknownSyntax)
		return both(w.join(out))
	}
	w.remark(sc.from(rest), sc, policy.UnknownWord) // zsh expands words in ways that are not followed
	return w.either(out, w.list(zsh, st, sc))
}

// from is the position of the source from an offset on.
func (sc scope) from(from int) *policy.Position {
	if sc.position != nil {
		return sc.position
	}
	from = len(sc.source) - len(strings.TrimLeft(sc.source[from:], " \t\r\n"))
	before := sc.source[:from]
	return &policy.Position{
		Start: from, End: len(sc.source),
		Line: strings.Count(before, "\n") + 1, Column: from - strings.LastIndexByte(before, '\n'),
	}
}

// parse gives the statements before the first error.
func parse(text string, lang syntax.LangVariant) (stmts []*syntax.Stmt, err error) {
	for stmt, stmtErr := range syntax.NewParser(syntax.Variant(lang)).StmtsSeq(strings.NewReader(text)) {
		if stmtErr != nil {
			err = stmtErr
			break
		}
		stmts = append(stmts, stmt)
	}
	if fault, ok := errors.AsType[syntax.ParseError](err); ok && strings.HasPrefix(fault.Text, "nesting is deeper") {
		panic(tooDeep)
	}
	return stmts, err
}
