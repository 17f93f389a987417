package shell

import (
	"path"
	"regexp"
	"strings"

	"mvdan.cc/sh/v3/expand"

	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/argv"
)

// printed gives what a command's grammar says that it prints, or nil.
func (c *command) printed() *stream {
	switch {
	case !c.sc.piped && !c.sc.captured:
	case len(c.call.Unknown) > 0 || c.actions[c.action].ProgramPath != "" && c.call.Output != argv.OutputInput:
	case c.call.Output == argv.OutputInput || c.call.Output == argv.OutputLines:
		return c.passedOn()
	case c.call.Output == argv.OutputFound:
		return &stream{found: c.found()}
	case c.call.Output == argv.OutputFolder || c.call.Output == argv.OutputName:
		return c.pathPart()
	case c.call.Output == argv.OutputTop && !c.cwd.unknown && !c.sc.remote && len(c.call.Flags) == 1:
		return c.top()
	case c.call.Output == argv.OutputHash && !c.call.Undeclared:
		return &stream{texts: []value{known(anyHash), {}}}
	case c.call.Output == argv.OutputNumber:
		return &stream{texts: []value{anyNumber}}
	case strings.HasPrefix(c.call.Output, "~/") && !c.sc.remote:
		return &stream{texts: []value{concat(c.scalar("HOME"), known(c.call.Output[1:]))}}
	case c.call.Output == argv.OutputTemp && !c.sc.remote:
		return c.tempName()
	}
	return nil
}

// tempName gives a name that stands for the new one. Where the folder of a template is missing, there will be none.
func (c *command) tempName() *stream {
	if len(c.call.Operands) == 0 {
		folder := known("/tmp")
		if !c.knownUnset("TMPDIR") {
			folder = c.scalar("TMPDIR")
		}
		return &stream{texts: []value{concat(folder, known("/tmp.XXXXXXXXXX\n"))}}
	}
	template := c.call.Operands[0]
	if template.Unknown || !path.IsAbs(template.Text) || !strings.HasSuffix(template.Text, "XXX") || !c.disk.resolve("/", path.Dir(template.Text), true).exists {
		return nil
	}
	return line(template.Text)
}

// anyHash stands for the hash of a commit. One is as good as another: none is a flag, or a name that a rule knows.
const anyHash = "0000000"

func line(text string) *stream { return &stream{texts: []value{known(text + "\n")}} }

func (c *command) pathPart() *stream {
	if len(c.call.Operands) != 1 || c.call.Operands[0].Unknown || c.call.Operands[0].Text == "" || c.call.Undeclared {
		return nil
	}
	name := c.call.Operands[0].Text
	if c.call.Output == argv.OutputName {
		return line(path.Base(name))
	}
	// path.Dir would clean the path, which changes where it leads if it holds a link.
	folder, _ := path.Split(strings.TrimRight(name, "/"))
	if folder = strings.TrimRight(folder, "/"); folder == "" {
		return line(path.Dir(path.Clean(name)))
	}
	return line(folder)
}

func (c *command) top() *stream {
	for dir := c.disk.resolve("/", c.cwd.text, true).path; path.Dir(dir) != dir; dir = path.Dir(dir) {
		if c.disk.lookup(dir + "/.git").exists {
			return line(dir)
		}
	}
	return nil
}

// passedOn gives the output of a program that prints its input, which is its files or else its standard input.
func (c *command) passedOn() *stream {
	out := &stream{}
	for i := c.action + 1; i < len(c.actions); i++ {
		if c.actions[i].Op != policy.OpRead {
			return nil
		}
		out.reads = append(out.reads, i)
	}
	if stdin := c.sc.stdin; stdin != nil && out.reads == nil {
		out.reads = stdin.reads
		if c.call.Flags == nil && c.call.Output == argv.OutputInput {
			out.texts = stdin.texts
		}
		// Reading a list of paths in other units than lines, or numbering them, makes other words of it.
		if !c.call.Undeclared {
			out.found = stdin.found
		}
	}
	return out
}

// loads reports whether a word is the content of files that only goes into variables, as in
// export $(cat .env). That is a use of the files, the same as sourcing them.
func (c *command) loads(reads []int) bool {
	for _, i := range reads {
		if i < len(c.actions) && c.actions[i].Op == policy.OpRead && !c.actions[i].Recursive {
			c.actions[i].Op = policy.OpUse
			c.sourced = union(c.sourced, []string{c.actions[i].Path})
			if c.st.traced {
				c.showsFile(c.actions[i].Path)
			}
		}
	}
	return len(reads) > 0
}

// found gives a value for the files under each of the command's roots.
func (c *command) found() (paths []value) {
	for _, v := range c.call.Values {
		if v.Role != argv.Root && !v.Within {
			continue
		}
		root := valueOf(v.Word)
		file := concat(root, known("/"), unknownValue("{}"))
		file.found = &found{root: root, includes: c.call.Includes, excludes: c.call.Excludes}
		if !c.sc.remote {
			file.found.root = joinDir(c.cwd, root)
		}
		paths = append(paths, file)
	}
	return paths
}

// builtinOutput gives what echo, printf and pwd print.
func (c *command) builtinOutput() *stream {
	args := valuesOf(c.words[1:])
	switch {
	case c.name == "echo":
		return &stream{texts: echo(args)}
	case c.name == "printf" && len(args) > 0:
		return &stream{texts: c.printf(args)}
	case c.name == "pwd" && len(args) == 0:
		return &stream{texts: []value{concat(c.dir(), known("\n"))}}
	}
	return nil
}

var echoOptions = regexp.MustCompile(`^-[neE]+$`)

func echo(args []value) []value {
	end := "\n"
	for len(args) > 0 && echoOptions.MatchString(args[0].text) {
		if strings.Contains(args[0].text, "n") {
			end = ""
		}
		args = args[1:]
	}
	text := concat(joinValues(args, " "), known(end))
	if !strings.Contains(text.text, `\`) {
		return []value{text}
	}
	// Whether echo reads escapes depends on the shell as well as on -e.
	escaped, _, err := expand.Format(nil, "%b", []string{text.text})
	return []value{text, {text: escaped, unknown: text.unknown || err != nil}}
}

var plainFormat = regexp.MustCompile(`^(?s:[^%-]|%[%sbd])(?s:[^%]|%[%sbd])*$`)

func (c *command) printf(args []value) []value {
	if joinValues(args, "").unknown || !plainFormat.MatchString(args[0].text) {
		return []value{unknownValue("")}
	}
	var out strings.Builder
	for rest := texts(c.words[2:]); ; {
		text, used, err := expand.Format(nil, args[0].text, rest)
		c.spend(len(args[0].text) + len(text))
		out.WriteString(text)
		if rest = rest[used:]; err != nil || used == 0 || len(rest) == 0 {
			return []value{{text: out.String(), unknown: err != nil}}
		}
	}
}
