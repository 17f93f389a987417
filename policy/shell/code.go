package shell

import (
	"slices"
	"strings"

	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/argv"
)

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
	fromInput := c.call.Stdin
	if fromInput {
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
			source, fromInput = c.sc.stdin, true
		case isDescriptor(script):
			source = &stream{}
		default:
			continue
		}
		c.actions[c.action].Script = ""
	}
	if source == nil {
		c.actions[c.action].Interactive = fromInput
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
		if c.call.Language == "sql" || text.known > 0 {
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
		c.hidden(text, policy.UnknownCode)
		if text.unknown {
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
		st.shell, st.traced, sc.position = st.shell+1, c.call.Language == string(argv.Shell) && !c.call.Remote && c.traces(), text.at
		st.blind, sc.zsh = st.blind || c.call.ChangesEnv, isZshProgram(c.name)
		if c.call.Stdin {
			sc.stdin = &stream{texts: []value{{}}}
		}
		if c.call.Arguments != nil {
			st = c.setArguments(st)
		}
		if mark := c.call.Placeholder; c.call.Appends && !c.call.Stdin {
			inputs, from := c.inputs()
			options := [][]value{inputs} // they may come all at once, or one by one
			for i := range inputs[:min(len(inputs), maxOptions)] {
				options = append(options, inputs[i:i+1])
			}
			st = c.set(st, inputsName, from, options...)
			if all := `"${` + inputsName + `[@]}"`; mark != "" && strings.Contains(text.text, mark) {
				text.text = strings.ReplaceAll(text.text, mark, all)
			} else {
				text.text += " " + all
			}
		}
		c.shell(text.text, st, sc)
	}
}

// setArguments gives shell text its $0, $1 and so on.
func (c *command) setArguments(st state) state {
	words := valuesOf(c.call.Arguments)
	names, lists := [][]value{words[:1]}, [][]value{words[1:]}
	if words[0].many {
		lists[0] = append([]value{anyValues}, lists[0]...)
	} else if first := slices.IndexFunc(words, func(v value) bool { return v.found != nil }); first >= 0 {
		// A batch of found files shows as the same word twice. They come in any order and number,
		// so one of each root may stand alone, or in every place from the first on.
		fixed := slices.Clip(words[1:max(1, first)])
		for i, file := range words[first+1:] {
			if file.found == nil || file.found != words[first+i].found {
				continue
			}
			if first == 0 {
				names = append(names, []value{file})
			}
			last := file
			last.more = true
			lists = append(lists, append(fixed, file), append(fixed, file, last))
		}
	}
	return c.set(c.set(st, "0", nil, names...), argsName, flowOf(c.call.Arguments), lists...)
}
