package shell

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/argv"
)

func descriptor(r *syntax.Redirect) string {
	switch {
	case r.N != nil && isNumber(r.N.Value):
		return r.N.Value[min(len(r.N.Value)-len(strings.TrimLeft(r.N.Value, "0")), len(r.N.Value)-1):]
	case r.N != nil:
		return r.N.Value
	case strings.HasPrefix(r.Op.String(), "<"):
		return "0"
	}
	return "1"
}

// redirected gives what is left known of a statement's output, given its redirects.
func redirected(printed *stream, redirects []*syntax.Redirect) *stream {
	for _, r := range redirects {
		switch target := r.Word.Lit(); {
		case printed == nil || descriptor(r) == "1":
			return nil
		case !strings.HasPrefix(r.Op.String(), "<<") && target != "/dev/null": // it may fail, or mix in other output
			printed = &stream{found: printed.found, reads: printed.reads}
		}
	}
	return printed
}

// redirects emits the files that a statement opens, and gives the scope with its standard input.
func (w *walker) redirects(redirects []*syntax.Redirect, st state, sc scope) (state, scope) {
	for _, r := range redirects {
		fd := descriptor(r)
		if !isNumber(fd) { // {name}>file sets a variable
			name := known(strings.Trim(fd, "{}"))
			w.remark(sc.locate(r.N), sc)
			st = w.storeNamed(len(w.actions)-1, name, nil, anyNumber, st, sc)
		}
		input := &stream{depth: sc.depth}
		switch r.Op {
		case syntax.Hdoc, syntax.DashHdoc, syntax.WordHdoc:
			st = w.document(r, input, st, sc)
		default:
			st = w.scan(st, sc, r.Word)
			first := len(w.actions)
			w.worlds(st, sc, func(x *world) {
				for _, target := range x.words([]*syntax.Word{r.Word}) {
					x.open(r, target, input)
				}
			})
			if fd == "1" {
				sc.stdout = w.writtenSince(first)
			}
		}
		if fd == "0" && sc.zsh && sc.stdin != nil && sc.stdin.depth == sc.depth { // zsh joins the two inputs
			input.texts = slices.Concat(input.texts, sc.stdin.texts, []value{unknownValue("")})
			input.flow, input.file, input.found = input.flow.with(sc.stdin.flow), nil, nil
		}
		if fd == "0" {
			sc.stdin = input
		}
	}
	return st, sc
}

var socketPath = regexp.MustCompile(`^/dev/(tcp|udp)/`)

// open emits what one redirect does with its target.
func (x *world) open(r *syntax.Redirect, target argv.Word, input *stream) {
	fd, o := descriptor(r), originOf(target)
	duplicates := r.Op == syntax.DplIn || r.Op == syntax.DplOut
	reads, writes := r.Op == syntax.RdrIn || r.Op == syntax.RdrInOut, r.Op != syntax.RdrIn
	if fd == "1" || fd == "2" { // opening /dev/stdout anew would write to whatever this was opened to read
		x.doubts.stdout = x.doubts.stdout || !writes || duplicates && isNumber(strings.TrimSuffix(target.Text, "-")) && target.Text != "1" && target.Text != "2"
	}
	a := policy.Action{Position: x.sc.locate(r), Cause: "redirect"}
	if strings.Contains(r.Op.String(), ">>") {
		a.Cause = "append"
	}
	switch {
	case o.pipe != nil && target.Text == pipePath:
		input.texts, input.flow, input.found = append(input.texts, x.text(o.pipe)), o.pipe.flow, o.pipe.found
	case duplicates && (valueOf(target).number || !target.Unknown && (target.Text == "-" || isNumber(strings.TrimSuffix(target.Text, "-")))):
	case socketPath.MatchString(target.Prefix()):
		scheme, address := target.Text[len("/dev/"):len("/dev/tcp")], target.Text[len("/dev/tcp/"):]
		a.Body, input.flow = writes, &flow{fetched: true}
		x.emit(x.disk.fetch(a, value{text: scheme + "://" + strings.Replace(address, "/", ":", 1), unknown: target.Unknown}, value{}), x.sc)
	default:
		if duplicates && strings.ContainsAny(target.Text, "$`(") { // bash expands the target of >& twice
			x.remark(a.Position, x.sc, policy.UnknownCode)
		}
		if writes && strings.HasPrefix(target.Text, "!") { // in zsh, >! is an operator
			a.Unknown = []string{policy.UnknownPath}
		}
		if reads {
			a.Op = policy.OpRead
			file := known(x.emitFile(a, target, x.dir()).Path)
			input.reads = append(input.reads, len(x.actions)-1)
			input.file = &file
			if target.Unknown || isDescriptor(file.text) {
				input.file = nil
			}
		}
		if writes {
			a.Op = policy.OpWrite
			x.emitFile(a, target, x.dir())
		}
	}
}

// isDescriptor reports whether a path opens one of the process's own descriptors anew.
func isDescriptor(name string) bool {
	return name == "/dev/stdin" || isPerProcess(name) && path.Base(path.Dir(name)) == "fd"
}
