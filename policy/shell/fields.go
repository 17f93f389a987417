package shell

import (
	"strings"

	"mvdan.cc/sh/v3/pattern"
	"mvdan.cc/sh/v3/syntax"
)

const defaultIFS = " \t\n"

// field is a word after splitting and before globbing.
type field struct {
	value
	glob     string // its pattern, if it has a wildcard
	wildcard int    // where in its text the first one is
}

// fields builds the fields of one word.
type fields struct {
	*world
	splits     bool // false where bash neither splits nor globs
	assignment bool // a tilde is expanded after = and : too
	done       []field
	pipe       *stream

	pieces  []piece
	started bool // the field in hand counts even if it is empty
}

type piece struct {
	value
	active bool // its wildcards are not quoted
}

func (f *fields) add(v value, active bool) {
	f.spend(len(v.text) + 8)
	f.started = true
	if f.doubts.returns {
		v.text = strings.ReplaceAll(v.text, carriageReturn, "\r")
	}
	if v.text != "" || v.unknown {
		f.pieces = append(f.pieces, piece{v, active})
	}
}

// current puts together the field in hand.
func (f *fields) current() (out field) {
	values := make([]value, len(f.pieces))
	out.wildcard = -1
	many, length := false, 0
	for i, p := range f.pieces {
		if at := strings.IndexAny(p.text, "*?["); p.active && at >= 0 && out.wildcard < 0 {
			out.wildcard = length + at
		}
		values[i], many, length = p.value, many || p.many, length+len(p.text)
	}
	out.value = joinValues(values, "")
	out.many = many && f.splits
	if out.wildcard < 0 || !f.splits {
		return out
	}
	if glob := f.pattern(); pattern.HasMeta(glob, 0) {
		out.glob = glob
	}
	return out
}

// pattern gives the field in hand with its quoted wildcards escaped.
func (f *fields) pattern() string {
	var glob strings.Builder
	for _, p := range f.pieces {
		if p.active {
			glob.WriteString(p.text)
		} else {
			glob.WriteString(globEscapes.Replace(p.text))
		}
	}
	return glob.String()
}

var globEscapes = strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`, "]", `\]`, "!", `\!`, "^", `\^`, "-", `\-`)

func (f *fields) end() {
	if f.started {
		f.spend(stepCost / 4)
		f.done = append(f.done, f.current())
	}
	f.pieces, f.started = f.pieces[:0], false
}

// expanded adds the value of the expansion at node.
func (f *fields) expanded(v value, node syntax.Node, q quoting) {
	if v.unknown && v.text == "" {
		v.text = f.sc.written(node)
	}
	switch _, isParameter := node.(*syntax.ParamExp); {
	case q >= quoted:
		f.add(v, false)
	case f.sc.zsh && isParameter && !v.unknown:
		f.zshValue(v)
	default:
		f.split(v)
	}
}

// foundPaths adds the fields of an unquoted substitution that lists files.
func (f *fields) foundPaths(paths []value, node syntax.Node) {
	for _, path := range paths {
		path.many = true
		if f.scalar("IFS").text != defaultIFS {
			path = value{text: f.sc.written(node), unknown: true, many: true}
		}
		f.add(path, false)
		f.end()
	}
}

// split adds an unquoted value, which bash cuts at the characters of IFS.
func (f *fields) split(v value) {
	if !f.splits {
		f.add(v, false)
		return
	}
	ifs := known(defaultIFS)
	if elements := f.elements("IFS"); len(elements) > 0 {
		ifs = elements[0]
	}
	if v.unknown || ifs.unknown {
		if ifs.unknown || strings.ContainsAny(v.prefix(), ifs.text+"*?[") {
			v = unknownValue(v.text)
		}
		v.many = v.many && v.found != nil || !v.number && v.found == nil || ifs.text != defaultIFS
		f.add(v, false)
		return
	}
	f.spend(len(v.text) * len(ifs.text) / 16)
	afterBlank := false
	for text := v.text; text != ""; {
		end := strings.IndexAny(text, ifs.text)
		if end < 0 {
			f.add(known(text), !f.sc.zsh)
			return
		}
		if end > 0 {
			f.add(known(text[:end]), !f.sc.zsh)
			afterBlank = false
		}
		blank := strings.IndexByte(defaultIFS, text[end]) >= 0
		f.started = f.started || !blank && !afterBlank // a separator that is not blank ends even an empty field
		afterBlank = blank && (f.started || afterBlank)
		f.end()
		text = text[end+1:]
	}
}
