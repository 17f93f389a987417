package shell

import (
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/argv"
)

// maxBraceWords is how many words one brace expansion is followed to.
const maxBraceWords = 1000

// quoting says where a word part stands.
type quoting int

const (
	bare      quoting = iota
	bareValue         // in an unquoted ${x:-...}, where even literal text is split
	quoted
	document // in a heredoc
)

// words expands arguments as bash does. Their substitutions must have been run; see scan.
func (x *world) words(args []*syntax.Word) []argv.Word {
	words := make([]argv.Word, 0, len(args))
	for _, arg := range args {
		words = x.appendWord(words, arg)
	}
	return words
}

func (x *world) appendWord(words []argv.Word, arg *syntax.Word) []argv.Word {
	x.spend(stepCost / 4)
	o := origin{position: x.sc.locate(arg)}
	if lit, ok := arg.Parts[0].(*syntax.Lit); ok && len(arg.Parts) == 1 && !strings.ContainsAny(lit.Value, `\*?[{~(`+carriageReturn) && !strings.HasPrefix(lit.Value, "=") {
		x.spend(len(lit.Value))
		return append(words, newWord(known(lit.Value), o))
	}
	split := *arg
	if !syntax.SplitBraces(&split) {
		return x.appendFields(words, arg, o, true)
	}
	if x.sc.zsh && slices.ContainsFunc(arg.Parts, x.isArray) { // its elements come before the braces
		x.remark(o.position, x.sc, policy.UnknownWord)
	}
	count := 0
	for alternative, err := range expand.BracesSeq(nil, &split) {
		if count++; err != nil || count > maxBraceWords {
			x.remark(o.position, x.sc, policy.UnknownWord)
			return append(words, newWord(value{text: x.sc.written(arg), unknown: true, many: true}, o))
		}
		x.spend(stepCost / 4)
		if rejoins(alternative.Parts) {
			x.remark(o.position, x.sc, policy.UnknownCode)
		}
		before := len(words)
		if words = x.appendFields(words, &syntax.Word{Parts: joinLiterals(alternative.Parts)}, o, false); x.sc.zsh && len(words) == before {
			words = append(words, newWord(value{}, o))
		}
	}
	return words
}

func joinLiterals(parts []syntax.WordPart) (joined []syntax.WordPart) {
	var text strings.Builder
	for i, part := range parts {
		lit, ok := part.(*syntax.Lit)
		if ok {
			text.WriteString(lit.Value)
		}
		if (!ok || i == len(parts)-1) && text.Len() > 0 {
			joined = append(joined, &syntax.Lit{Value: text.String()})
			text.Reset()
		}
		if !ok {
			joined = append(joined, part)
		}
	}
	return joined
}

var assignmentStart = regexp.MustCompile(`^[A-Za-z_]\w*\+?=`)

func (x *world) appendFields(words []argv.Word, arg *syntax.Word, o origin, mayAssign bool) []argv.Word {
	x.flow = nil
	f := fields{world: x, splits: true}
	if len(arg.Parts) > 0 {
		if lit, ok := arg.Parts[0].(*syntax.Lit); ok && mayAssign && !x.sc.zsh && strings.Contains(lit.Value, "=") {
			f.assignment = assignmentStart.MatchString(lit.Value)
		}
	}
	f.parts(arg.Parts, bare)
	f.end()
	o.flow, o.pipe = x.flow, f.pipe
	if result := x.soleResult(arg.Parts); result != nil {
		o.reads = result.reads
	}
	for _, field := range f.done {
		if field.glob == "" || x.sc.remote {
			words = append(words, newWord(field.value, o))
		} else {
			words = x.appendMatches(words, field, o)
		}
	}
	return words
}

// soleResult gives what a substitution printed, if that is all that a word holds.
func (x *world) soleResult(parts []syntax.WordPart) *stream {
	if len(parts) != 1 {
		return nil
	}
	if inner, ok := parts[0].(*syntax.DblQuoted); ok {
		return x.soleResult(inner.Parts)
	}
	return x.results[parts[0]]
}

func (x *world) appendMatches(words []argv.Word, f field, o origin) []argv.Word {
	rest := value{text: f.text, unknown: true, many: true, known: min(len(f.prefix()), f.wildcard)}
	g := globber{disk: x.disk, dots: x.st.dotglob}
	if !f.unknown && !isAbs(f.text) {
		dir := x.dir()
		g.dir, f.unknown = dir.text, dir.unknown
	}
	if f.unknown || len(f.glob) > maxPath {
		return append(words, newWord(rest, o))
	}
	matches := g.expand(f.glob)
	if len(matches) == 0 && !g.partial {
		if x.sc.zsh { // there it is an error
			x.mayAbort(x.st)
		}
		return append(words, newWord(f.value, o))
	}
	o.glob = f.text
	for _, match := range matches {
		x.spend(stepCost/4 + len(match))
		words = append(words, newWord(known(match), o))
	}
	if g.partial {
		words = append(words, newWord(rest, o))
	}
	return words
}

// single expands a word where bash neither splits nor globs, as in an assignment.
func (x *world) single(word *syntax.Word, q quoting, assignment bool) value {
	if word == nil {
		return value{}
	}
	f := fields{world: x, assignment: assignment}
	f.parts(word.Parts, q)
	return f.current().value
}

func (f *fields) parts(parts []syntax.WordPart, q quoting) {
	for i, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			f.literal(part.Value, q, i == 0, i == len(parts)-1)
		case *syntax.SglQuoted:
			f.singleQuoted(part, q)
		case *syntax.DblQuoted:
			if part.Dollar && f.sc.zsh {
				f.add(known("$"), false)
			}
			f.started = f.started || len(part.Parts) == 0
			f.parts(part.Parts, quoted)
		case *syntax.ParamExp:
			f.parameter(part, q)
		case *syntax.CmdSubst:
			result := f.results[part]
			f.flow = f.flow.with(result.flow)
			if result.found != nil && f.splits && q == bare && len(parts) == 1 {
				f.foundPaths(result.found, part)
				continue
			}
			v := f.text(result)
			v.text = strings.TrimRight(strings.ReplaceAll(v.text, "\x00", ""), "\n")
			if v.unknown {
				v = value{unknown: true, number: v.number}
			}
			f.expanded(v, part, q)
		case *syntax.ArithmExp:
			f.expanded(f.arithmetic(part.X), part, q)
		case *syntax.ProcSubst:
			f.pipe = f.results[part]
			f.add(known(pipePath), false)
		case *syntax.ExtGlob: // matched as *, which is a superset; scan has marked the word
			f.add(known("*"), true)
		default:
			f.expanded(unknownValue(""), part, q)
		}
	}
}

// pipePath is what a process substitution expands to.
const pipePath = "/dev/fd/63"

func (f *fields) singleQuoted(part *syntax.SglQuoted, q quoting) {
	switch {
	case q >= quoted: // inside "${x:-...}" the quotes are text, and what they hold is expanded
		f.expanded(unknownValue(""), part, q)
	case part.Dollar:
		if f.sc.zsh {
			part = &syntax.SglQuoted{Dollar: true, Value: zshEscape.ReplaceAllString(part.Value, "$1$2")}
		}
		text, err := expand.Literal(nil, &syntax.Word{Parts: []syntax.WordPart{part}})
		f.add(value{text: text, unknown: err != nil}, false)
	default:
		f.add(known(part.Value), false)
	}
}

func (f *fields) literal(text string, q quoting, first, last bool) {
	if q >= quoted {
		f.add(known(unquote(text, q)), false)
		return
	}
	if first && f.sc.zsh {
		text = f.zshProgram(text)
	}
	for mayTilde, equals := first, first && f.splits; text != ""; {
		if mayTilde && text[0] == '~' {
			text = f.tilde(text, last)
		}
		end := strings.IndexAny(text, `\=:`)
		if end < 0 {
			f.unquoted(text, q)
			return
		}
		f.unquoted(text[:end], q)
		mark := text[end]
		if mark == '\\' && end+1 < len(text) {
			end++
		}
		f.add(known(text[end:end+1]), mark != '\\')
		mayTilde = f.assignment && (mark == ':' || mark == '=' && equals)
		text, equals = text[end+1:], equals && mark != '='
	}
}

func (f *fields) unquoted(text string, q quoting) {
	if q == bareValue && !f.sc.zsh {
		f.split(known(text))
	} else if text != "" {
		f.add(known(text), true)
	}
}

// unquote drops the backslashes that quote within double quotes or a heredoc.
func unquote(text string, q quoting) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	if q == document {
		return documentEscapes.Replace(text)
	}
	return quotedEscapes.Replace(text)
}

var (
	escapes         = []string{`\\`, `\`, `\$`, `$`, "\\`", "`", "\\\n", ""}
	documentEscapes = strings.NewReplacer(escapes...)
	quotedEscapes   = strings.NewReplacer(append(slices.Clip(escapes), `\"`, `"`)...)
)
