package shell

import (
	"slices"
	"strconv"
	"strings"

	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/argv"
)

// builtin follows what a command runs, and what it does to the shell itself.
func (c *command) builtin() outcome {
	switch c.name {
	case "cd", "chdir", "pushd", "popd":
		return c.changeDir()
	case "export", "declare", "typeset", "local", "readonly", "nameref":
		return c.declare()
	case "eval", "source", ".":
		return c.eval()
	case "builtin", "command", "noglob", "nocorrect", "--": // whether these run a builtin depends on the shell
		out := c.wrapped()
		return outcome{c.merge(out.ok, c.st), c.merge(out.failed, c.st), out.printed}
	case "dirs":
		if c.has("-c") {
			return both(c.set(c.st, dirStackName, nil, nil))
		}
	case "trap":
		c.trap()
	case "alias", "hash", "enable":
		c.rename()
	case "set":
		return both(c.setOptions())
	case "shopt", "setopt", "unsetopt", "emulate":
		return both(c.changeOptions())
	case "shift":
		return both(c.shift())
	case "unset":
		return both(c.unset())
	case "let":
		st := c.st
		for _, word := range c.words[1:] {
			st = c.evaluateValue(valueOf(word), c.positionOf(word), st, c.sc)
		}
		return both(st)
	case "test", "[":
		return c.testsFile(c.testWords(), c.decideWords().from(c.test()))
	case "break", "continue", "return":
		c.jump(c.st)
		if c.behind != nil {
			return both(unreached(c.st))
		} else if len(c.words) > 2 {
			c.mayAbort(c.st)
		}
	case "exit":
		if c.behind != nil || len(c.words) == 1 || len(c.words) == 2 && isNumber(c.words[1].Text) { // with other words, it may only complain
			return both(unreached(c.st))
		}
		c.mayAbort(c.st)
	default:
		return c.program()
	}
	return both(c.st)
}

func (c *command) program() outcome {
	if c.name == "exec" && c.call.Commands == nil && c.sc.stdin != nil {
		c.inherited = &stream{texts: c.sc.stdin.texts, flow: c.sc.stdin.flow, taken: true}
	}
	c.inlineCode()
	c.shells()
	c.wrapped()
	if c.call.Commands == nil {
		c.environment(c.st)
	}
	st := c.st
	for _, v := range c.call.Values {
		switch v.Role {
		case argv.Set:
			from := flowOf(c.words)
			if c.sc.stdin != nil {
				from = from.with(c.sc.stdin.flow)
			}
			st = c.storeNamed(c.action, valueOf(v.Word), from, anyValues, st, c.sc)
		case argv.Delete, argv.Move, argv.Attributes:
			c.doubts.cd = true
		default:
		}
	}
	if c.sc.piped || c.sc.captured {
		return outcome{st, st, c.builtinOutput()}
	}
	if c.behind != nil && (c.name == "true" || c.name == "false") {
		return answerOf(c.name == "true").from(st)
	}
	return both(st)
}

// eval follows text that runs in this shell. What a file sets is only followed inside a script or task.
func (c *command) eval() outcome {
	out, texts := both(c.st), c.shellCode()
	if len(c.words) == 2 && c.loads(originOf(c.words[1]).reads) {
		return out
	}
	for _, text := range texts {
		st, sc := c.inner()
		sc.position = text.at
		out = c.catchJumps(st, func() outcome { return c.script(text.text, st, sc) })
		if text.unknown {
			out = both(c.merge(c.st, c.join(out)))
		}
	}
	if script := c.actions[c.action].Script; script != "" {
		c.sourced = union(c.sourced, []string{script})
		if c.behind != nil {
			if sourced, ok := c.sourceFile(script); ok {
				return sourced
			}
		}
	}
	return out
}

func (c *command) trap() {
	for _, text := range c.shellCode() {
		if text.text == "" && !text.unknown || text.text == "-" {
			continue
		}
		st, sc := c.inner()
		sc.position = text.at
		c.traps = append(c.traps, trap{text.text, st, sc})
		c.doubt(c.action, policy.UnknownRedefined) // it may run between any two commands
	}
}

func (c *command) rename() {
	for _, word := range c.call.Operands {
		name, text, defines := word.Cut("=")
		if !defines && !word.Unknown && (c.name == "alias" || c.name == "hash" && !c.has("-p")) {
			continue
		}
		c.doubt(c.action, policy.UnknownRedefined)
		if c.renamed == nil {
			c.renamed = map[string]bool{}
		}
		c.renamed[name] = true
		if c.name == "alias" && defines {
			st, sc := c.inner()
			sc.position = c.positionOf(word)
			c.script(text.Text, st, sc)
		}
	}
}

// The options of set that leave the reading of words and names as it is.
var plainOptions = strings.Fields(`-e -u -x -v -a -C -E -T -n -m -b -o +e +u +x +v +a +C +E +T +m +b +H +o --
	errexit nounset xtrace verbose allexport noclobber errtrace functrace noexec monitor notify pipefail`)

func (c *command) setOptions() state {
	st := c.st
	for flag, values := range c.call.Flags {
		for _, option := range append([]string{flag}, values...) {
			if !slices.Contains(plainOptions, option) {
				c.doubt(c.action, policy.UnknownVariable)
			}
		}
	}
	st.allexport = st.allexport && !c.option("+", "a", "allexport") || c.option("-", "a", "allexport")
	st.traced = st.traced && !c.option("+", "x", "xtrace") || c.traces()
	if args := c.call.Operands; len(args) > 0 && args[0].Text == "-" {
		st = c.maybeSet(st, argsName, flowOf(args), valuesOf(args[1:]))
	} else if len(args) > 0 || c.has("--") {
		st = c.set(st, argsName, flowOf(args), valuesOf(args))
	}
	return st
}

func (c *command) changeOptions() state {
	st := c.st
	if len(c.call.Operands) > 0 && (c.name != "shopt" || c.has("-s") || c.has("-u")) {
		c.doubt(c.action, policy.UnknownVariable)
		st.dotglob = st.dotglob || slices.ContainsFunc(c.call.Operands, func(w argv.Word) bool { return strings.Contains(w.Text, "dot") })
	}
	return st
}

func (c *command) shift() state {
	args, count := c.elements(argsName), 1
	if len(c.words) > 1 {
		var err error
		if count, err = strconv.Atoi(c.words[1].Text); err != nil || count < 0 || len(c.words) > 2 {
			c.mayAbort(c.st)
			return c.maybeSet(c.st, argsName, c.flow, []value{anyValues})
		}
	}
	if i := slices.IndexFunc(args, func(v value) bool { return v.many }); i >= 0 && i < count {
		return c.maybeSet(c.st, argsName, c.flow, []value{anyValues})
	}
	if more := moreFound(args); more != nil && count >= len(args) {
		return c.maybeSet(c.st, argsName, c.flow, more, nil)
	}
	if count > len(args) {
		return c.st
	}
	return c.set(c.st, argsName, c.flow, args[count:])
}

func (c *command) unset() state {
	st := c.st
	for _, word := range c.call.Operands {
		if c.has("-f") {
			break
		}
		st = c.storeNamed(c.action, valueOf(word), nil, value{}, st, c.sc)
		switch {
		case word.Unknown || strings.Contains(word.Text, "[") || !assignmentStart.MatchString(word.Text+"="):
		case c.locals != nil || len(c.call.Flags) > 0 && !c.has("-v"): // it may uncover a variable of the caller's
			st = c.set(st, word.Text, nil, nil, []value{anyValues})
		default:
			st = c.mark(c.set(st, word.Text, nil, nil), word.Text, func(b *binding) { b.exported = false })
		}
	}
	return st
}
