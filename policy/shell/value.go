package shell

import (
	"slices"
	"strings"

	"github.com/terminal-to-web/ttw/internal/ordered"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/argv"
)

// value is a string, as far as it can be known.
type value struct {
	text    string // an unknown part stays as it was written
	unknown bool
	known   int    // of an unknown value: how many bytes at the start are certain
	number  bool   // it is unknown, but only digits
	many    bool   // it stands for any number of words or elements
	found   *found // it is the path of some file under a folder
	more    bool   // it ends a list, and more found files may follow
}

// found describes the files that a program such as find comes across.
type found struct {
	root               value // absolute
	includes, excludes []string
}

func known(text string) value        { return value{text: text} }
func unknownValue(text string) value { return value{text: text, unknown: true} }

var (
	anyNumber = value{unknown: true, number: true}
	anyValues = value{unknown: true, many: true}
)

func (v value) prefix() string {
	if v.unknown {
		return v.text[:v.known]
	}
	return v.text
}

func concat(parts ...value) (joined value) {
	var text strings.Builder
	for _, part := range parts {
		if part.unknown && !joined.unknown {
			joined = value{unknown: true, known: text.Len() + part.known}
		}
		text.WriteString(part.text)
	}
	joined.text = text.String()
	return joined
}

func joinValues(values []value, separator string) value {
	if len(values) == 1 {
		return values[0]
	}
	parts := make([]value, 0, 2*len(values))
	for i, v := range values {
		if i > 0 {
			parts = append(parts, known(separator))
		}
		parts = append(parts, v)
	}
	return concat(parts...)
}

// origin is what the shell knows of a word beside its text.
type origin struct {
	position *policy.Position
	flow     *flow
	whole    value   // the word as it was expanded, before a grammar took a part of it
	glob     string  // the pattern that it matched
	pipe     *stream // what reading it gives, for <(...)
	reads    []int   // as in a stream, when the word is one substitution
	mark     string  // the placeholder that makes it unknown
}

func newWord(v value, o origin) argv.Word {
	o.whole = v
	return argv.Word{Text: v.text, Unknown: v.unknown, Known: v.known, Splits: v.many, Origin: &o}
}

func originOf(w argv.Word) *origin {
	if o, ok := w.Origin.(*origin); ok {
		return o
	}
	return &origin{}
}

func valueOf(w argv.Word) value {
	if whole := originOf(w).whole; whole.text == w.Text && whole.unknown == w.Unknown {
		return whole
	}
	return value{text: w.Text, unknown: w.Unknown, known: w.Known, many: w.Splits}
}

func valuesOf(words []argv.Word) []value {
	values := make([]value, len(words))
	for i, w := range words {
		values[i] = valueOf(w)
	}
	return values
}

// stream is what a command prints or reads.
type stream struct {
	texts []value // one for each possibility; none when nothing is known of it
	found []value // it is a list of such paths
	reads []int   // the actions that read the files whose lines it holds, and show them nowhere else
	file  *value  // it comes from this file
	flow  *flow

	depth int  // of the statement whose standard input it is
	taken bool // a command has had the chance to read from it
}

// asInput gives what a command at that depth of nesting may find in the stream.
func (s *stream) asInput(depth int) *stream {
	if s == nil || !s.taken && s.depth == depth {
		return s
	}
	left := *s
	left.reads = nil // another command may show them
	if s.taken && len(s.texts) > 0 {
		left.texts = append(slices.Clip(s.texts), unknownValue(""))
	}
	if s.taken && s.found != nil {
		left.found = append(slices.Clip(s.found), value{text: "{}", unknown: true, many: true})
	}
	left.taken = false
	return &left
}

// flow says where data has come from. It never changes once made, and nil is the empty flow.
type flow struct {
	programs  []string
	variables []string // from outside the script
	fetched   bool
}

// maxNames bounds the lists that grow along a script, to keep its cost linear.
const maxNames = 64

func (f *flow) with(other *flow) *flow {
	if f == nil || other == nil || f == other {
		if f == nil {
			return other
		}
		return f
	}
	return &flow{union(f.programs, other.programs), union(f.variables, other.variables), f.fetched || other.fetched}
}

func (f *flow) get() flow {
	if f == nil {
		return flow{}
	}
	return *f
}

// union keeps the latest maxNames of the names in two lists.
func union(a, b []string) []string {
	a = ordered.Union(a, b...)
	return a[max(0, len(a)-maxNames):]
}
