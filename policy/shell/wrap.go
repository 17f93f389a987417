package shell

import (
	"iter"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/argv"
)

// inputsName is the variable that stands for a placeholder within shell text.
const inputsName = "ttw_input"

// inner gives the state and scope of what a command runs.
func (c *command) inner() (state, scope) {
	st, sc := c.st, c.sc.deeper()
	c.actions[c.action].Wraps = true
	sc.wrappers = append(slices.Clip(sc.wrappers), c.call.Program)
	if c.call.Remote {
		st, sc.remote = c.setDir(state{remote: true, dead: st.dead}, unknownValue("")), true
	} else if c.cwd != c.dir() {
		st = c.setDir(st, c.cwd)
	}
	return st, sc
}

// environment adds the NAME=value words of a program such as env to what it runs.
func (c *command) environment(st state) (state, map[string]value) {
	assigned := map[string]value{}
	for _, word := range c.call.Assignments {
		name, rest, _ := word.Cut("=")
		assigned[name] = valueOf(rest)
		record(&c.actions[c.action], name, assigned[name], true)
		if strings.HasPrefix(name, "BASH_FUNC_") {
			c.doubt(c.action, policy.UnknownRedefined)
		}
		if syntax.ValidName(name) {
			st = c.store(name, originOf(word).flow, []value{assigned[name]}, c.positionOf(word), st, c.sc)
			st = c.mark(st, name, func(b *binding) { b.exported = true })
		}
	}
	return st, assigned
}

// wrapped judges the commands that a command runs by their words, and gives the last one's outcome.
func (c *command) wrapped() outcome {
	out := both(c.st)
	for _, words := range c.call.Commands {
		if c.call.SetsEnv && len(words) > 1 && !words[1].Unknown && c.loads(originOf(words[0]).reads) {
			c.doubt(c.action, policy.UnknownVariable)
			words = words[1:]
		}
		st, sc := c.inner()
		st, assigned := c.environment(st)
		st.blind = st.blind || c.call.ChangesEnv
		for _, filled := range c.fill(words) {
			if c.call.Appends {
				sc.stdin = &stream{texts: []value{{}}}
			}
			out = c.outcomes(st, sc, func(x *world) outcome { return x.run(filled, c.span(words), assigned, false) })
		}
	}
	return out
}

func (c *command) span(words []argv.Word) *policy.Position {
	at := *c.positionOf(words[0])
	at.End = max(at.End, c.positionOf(words[len(words)-1]).End)
	return &at
}

// inputs gives the words that a program such as xargs or find puts into the command that it runs.
func (c *command) inputs() ([]value, *flow) {
	if found := c.found(); found != nil {
		return found, nil
	}
	if c.call.Inputs != nil {
		return valuesOf(c.call.Inputs), flowOf(c.call.Inputs)
	}
	inputs, stdin := []value{{text: "{}", unknown: true, many: true}}, c.sc.stdin
	if stdin == nil || slices.ContainsFunc(c.call.Values, func(v argv.Value) bool { return v.Role == argv.Read }) {
		return inputs, nil
	}
	if stdin.found != nil {
		return stdin.found, stdin.flow
	}
	// How the text is cut up depends on options and quotes, so its words are possibilities, not the whole truth.
	if text := c.text(stdin); !text.unknown {
		var words []value
		split := strings.FieldsSeq
		if c.call.Placeholder != "" {
			split = func(s string) iter.Seq[string] {
				return strings.FieldsFuncSeq(s, func(r rune) bool { return r == '\n' })
			}
		}
		for word := range split(text.text) {
			words = append(words, known(strings.Trim(word, `"'`)))
		}
		c.spend(len(words) * stepCost / 4)
		if len(c.call.Flags) == 0 && c.call.Placeholder == "" && !strings.ContainsAny(text.text, "\"'\\\r\v\f") && isASCII(text.text) {
			return words, stdin.flow
		}
		inputs = append(words, inputs...)
	}
	return inputs, stdin.flow
}

func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r == 0 || r > '~' })
}

// fill gives the commands that words become once the inputs are put in.
func (c *command) fill(words []argv.Word) (commands [][]argv.Word) {
	mark := c.call.Placeholder
	marked := mark != "" && slices.ContainsFunc(words, func(w argv.Word) bool { return strings.Contains(w.Text, mark) })
	if !marked && !c.call.Appends {
		return [][]argv.Word{words}
	}
	inputs, from := c.inputs()
	o := origin{position: c.actions[c.action].Position, flow: from}
	if !marked {
		filled := slices.Clone(words)
		for _, input := range inputs {
			filled = append(filled, newWord(input, o))
			if input.found != nil {
				filled = append(filled, filled[len(filled)-1]) // there may be several, and a second operand can have another role
			}
		}
		return append([][]argv.Word{filled}, c.asCode(words, inputs, o)...)
	}
	for _, input := range inputs {
		input.many = false
		var filled []argv.Word
		for _, word := range words {
			c.spend(stepCost/4 + len(word.Text) + strings.Count(word.Text, mark)*len(input.text))
			filled = append(filled, replaceMark(word, mark, input, from))
			if word.Text == mark && c.call.Batched {
				filled = append(filled, filled[len(filled)-1])
			}
		}
		commands = append(commands, filled)
	}
	return commands
}

// asCode gives the other commands that words may become if what follows them is code, as after `xargs -0 sh -c`.
// There it matters where the input is cut: each line, or something unknown, may come first.
func (c *command) asCode(words []argv.Word, inputs []value, o origin) (commands [][]argv.Word) {
	last := len(inputs) - 1
	if last < 1 || inputs[last].found != nil || c.sc.stdin == nil {
		return nil
	}
	with := func(v value) []argv.Word { return append(slices.Clip(words), newWord(v, o)) }
	call := c.env.Grammars.Parse(with(unknownValue("{}")))
	isCode := func(v argv.Value) bool { return v.Role == argv.Shell && v.Unknown }
	takesCode := slices.ContainsFunc(call.Values, isCode) || joinValues(valuesOf(call.Code), "").unknown
	if !takesCode && (call.Commands == nil || !inputs[last].unknown) {
		return nil
	}
	text := c.text(c.sc.stdin).text
	pieces := strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == 0 })
	for _, piece := range pieces[:min(len(pieces), maxOptions)] {
		commands = append(commands, with(known(piece)), with(known(strings.Trim(piece, `"'`))))
	}
	if inputs[last].unknown {
		commands = append(commands, with(inputs[last]))
	}
	return commands
}

func replaceMark(word argv.Word, mark string, input value, from *flow) argv.Word {
	o := *originOf(word)
	o.flow = o.flow.with(from)
	before, _, found := strings.Cut(word.Text, mark)
	switch {
	case !found:
		return word
	case word.Text == mark:
		return newWord(input, o)
	case !input.unknown && !word.Unknown:
		return newWord(known(strings.ReplaceAll(word.Text, mark, input.text)), o)
	case !word.Unknown:
		o.mark = mark
	}
	return newWord(value{text: word.Text, unknown: true, known: min(len(before), len(word.Prefix())), many: word.Splits}, o)
}
