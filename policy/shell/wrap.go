package shell

import (
	"slices"
	"strings"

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
		if name != dirName && name != dirStackName && name != argsName {
			st = c.put(st, &binding{name: name, options: [][]value{{assigned[name]}}, flow: originOf(word).flow, exported: true, shell: st.shell})
		}
	}
	return st, assigned
}

// wrapped judges the commands that a command runs by their words, and gives the last one's outcome.
func (c *command) wrapped() outcome {
	out := both(c.st)
	for _, words := range c.call.Commands {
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
	if len(c.call.Commands) != 1 || c.call.Appends || c.call.Placeholder != "" {
		out.printed = nil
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
		for word := range strings.FieldsSeq(text.text) {
			words = append(words, known(strings.Trim(word, `"'`)))
		}
		c.spend(len(words) * stepCost / 4)
		if len(c.call.Flags) == 0 && !strings.ContainsAny(text.text, "\"'\\\r\v\f") && isASCII(text.text) {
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
			if filled = append(filled, newWord(input, o)); input.found != nil {
				filled = append(filled, filled[len(filled)-1]) // there may be several, and a second operand can have another role
			}
		}
		return [][]argv.Word{filled}
	}
	for _, input := range inputs {
		input.many = false
		var filled []argv.Word
		for _, word := range words {
			c.spend(stepCost/4 + len(word.Text) + strings.Count(word.Text, mark)*len(input.text))
			if filled = append(filled, replaceMark(word, mark, input, from)); word.Text == mark && c.call.Batched {
				filled = append(filled, filled[len(filled)-1])
			}
		}
		commands = append(commands, filled)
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

// code is a program's text, with where it came from.
type code struct {
	value
	from *flow
	at   *policy.Position
}

func (c *command) codeOf(word argv.Word) code {
	o := originOf(word)
	v := valueOf(word)
	if o.mark != "" { // a wrapper puts words into this text, which is otherwise known
		c.doubt(c.action, policy.UnknownWord)
		v = known(strings.ReplaceAll(v.text, o.mark, "${"+inputsName+"}"))
	}
	return code{v, o.flow, c.positionOf(word)}
}

// streamedCode gives the code that a command reads from a pipe, a heredoc or a descriptor.
func (c *command) streamedCode() (code, bool) {
	var source *stream
	if c.call.Stdin {
		source = c.sc.stdin
	}
	for _, v := range c.call.Values {
		if v.Role != argv.Script {
			continue
		}
		switch script, pipe := c.actions[c.action].Script, originOf(v.Word).pipe; {
		case pipe != nil:
			source = pipe
		case v.Text == "-" || script == "/dev/stdin" || script == "/dev/fd/0":
			source = c.sc.stdin
		case isDescriptor(script):
			source = &stream{}
		default:
			continue
		}
		c.actions[c.action].Script = ""
	}
	if source == nil {
		return code{}, false
	}
	if source.file != nil {
		c.actions[c.action].Script = source.file.text
		return code{}, false
	}
	return code{c.text(source), source.flow, c.actions[c.action].Position}, true
}

// hidden notes code whose text is not all known.
func (c *command) hidden(text code, what string) {
	a, from := &c.actions[c.action], text.from.get()
	a.Upstream = union(a.Upstream, from.programs)
	if text.unknown {
		a.Unknown = withUnknown(a.Unknown, what)
		a.Downloaded = a.Downloaded || from.fetched && what == policy.UnknownCode
	}
}

// inlineCode notes the code that a command is given in a language other than the shell's.
func (c *command) inlineCode() {
	var pieces []string
	note := func(text code) {
		what := policy.UnknownCode
		// Code that is written out, with a variable in it, can still be read. So can a query.
		if c.call.Language == "sql" || text.known > 0 && !text.from.get().fetched {
			what = policy.UnknownWord
		}
		c.hidden(text, what)
		pieces = append(pieces, text.text)
	}
	for _, word := range c.call.Code {
		note(c.codeOf(word))
	}
	if c.call.Language == "" || c.call.Language == string(argv.Shell) {
		return
	}
	if text, found := c.streamedCode(); found {
		note(text)
	}
	if pieces != nil { // the semicolon ends a statement, and the newline before it a comment
		c.actions[c.action].Language, c.actions[c.action].Code = c.call.Language, strings.Join(pieces, "\n;\n")
	}
}

// shellCode lists the shell text that a command is given.
func (c *command) shellCode() (texts []code) {
	for _, v := range c.call.Values {
		if v.Role == argv.Shell {
			texts = append(texts, c.codeOf(v.Word))
		}
	}
	if c.call.Language == string(argv.Shell) {
		if c.call.Stdin && c.call.Inputs != nil {
			for _, word := range c.call.Inputs {
				texts = append(texts, c.codeOf(word))
			}
		} else if text, found := c.streamedCode(); found {
			texts = append(texts, text)
		}
	}
	for _, text := range texts {
		if c.hidden(text, policy.UnknownCode); text.unknown {
			c.actions[c.action].Language = string(argv.Shell)
		}
	}
	return texts
}

// shells judges the shell text that a command runs in a shell of its own.
// Text with unknown parts is judged as it was written, for what it shows.
func (c *command) shells() {
	for _, text := range c.shellCode() {
		st, sc := c.inner()
		st, _ = c.environment(st)
		st.shell, st.errexit, sc.position, sc.tested = st.shell+1, false, text.at, false
		st.blind = st.blind || c.call.ChangesEnv
		if c.call.Stdin {
			sc.stdin = &stream{texts: []value{{}}}
		}
		if c.call.Arguments != nil {
			st = c.set(st, "0", nil, valuesOf(c.call.Arguments[:1]))
			args := valuesOf(c.call.Arguments[1:])
			if c.call.Arguments[0].Splits {
				args = append([]value{anyValues}, args...)
			}
			st = c.set(st, argsName, flowOf(c.call.Arguments), args)
		}
		if mark := c.call.Placeholder; c.call.Appends && !c.call.Stdin {
			inputs, from := c.inputs()
			st = c.set(st, inputsName, from, inputs)
			if all := `"${` + inputsName + `[@]}"`; mark != "" && strings.Contains(text.text, mark) {
				text.text = strings.ReplaceAll(text.text, mark, all)
			} else {
				text.text += " " + all
			}
		}
		c.shell(text.text, st, sc)
	}
}
