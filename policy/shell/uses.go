package shell

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/argv"
)

// fileUse is what a role does to its file.
type fileUse struct{ op, cause string }

var fileUses = map[argv.Role][]fileUse{
	argv.Read:       {{policy.OpRead, ""}},
	argv.List:       {{policy.OpList, ""}},
	argv.Root:       {{policy.OpList, ""}},
	argv.Use:        {{policy.OpUse, ""}},
	argv.Write:      {{policy.OpWrite, ""}},
	argv.Delete:     {{policy.OpDelete, ""}},
	argv.Edit:       {{policy.OpRead, "edit"}, {policy.OpWrite, "edit"}},
	argv.Create:     {{policy.OpWrite, "create"}},
	argv.Attributes: {{policy.OpWrite, "attributes"}},
	argv.Source:     {{policy.OpRead, "copy"}},
	argv.Move:       {{policy.OpRead, "move"}, {policy.OpDelete, "move"}},
	argv.Link:       {{policy.OpRead, "link"}},
	argv.Upload:     {{policy.OpRead, "upload"}},
	argv.Script:     {{policy.OpUse, "script"}},
	argv.Mount:      {{policy.OpUse, "mount"}},
}

// uses emits the files and addresses in a command's words, and gives what its grammar says that it prints.
func (c *command) uses() *stream {
	call := c.call
	c.sampleSources()
	base := policy.Action{Program: call.Program, Subcommand: call.Subcommand, Effects: call.Effects}
	uploads := slices.ContainsFunc(call.Values, func(v argv.Value) bool { return v.Role == argv.Destination && c.elsewhere(v.Word) })
	for i, v := range call.Values {
		if i > 0 && v == call.Values[i-1] {
			continue
		}
		a := base
		switch a.Position = c.positionOf(v.Word); v.Role {
		case argv.URL:
			a.Method, a.Remote = call.Method, c.sc.remote
			a.Body = call.Body || slices.ContainsFunc(call.Values, func(v argv.Value) bool { return v.Role == argv.Upload })
			c.emit(c.disk.fetch(a, valueOf(v.Word), c.cwd), c.sc)
			c.output = c.output.with(&flow{fetched: true})
			c.spend(len(call.Values))
		case argv.Variable:
			c.actions[c.action].Variables = union(c.actions[c.action].Variables, append([]string{v.Text}, c.lookup(c.st, v.Text).flow.get().variables...))
			if v.Unknown {
				c.actions[c.action].ReadsEnv = true
			}
		case argv.Destination:
			c.destination(a, v)
		default:
			for _, use := range fileUses[v.Role] {
				a.Op, a.Cause = use.op, use.cause
				if uploads && use.op == policy.OpRead && use.cause != "" {
					a.Cause = "upload"
				}
				c.operandFile(a, v)
			}
		}
	}
	return c.printed()
}

// sampleSources thins out a long list of files to copy, move, link or edit, each of which is several actions.
func (c *command) sampleSources() {
	all := len(c.call.Values)
	if all <= maxJudged {
		return
	}
	sample := c.sampler(all, c.cwd)
	c.call.Values = slices.DeleteFunc(c.call.Values, func(v argv.Value) bool {
		return (isSource(v) || v.Role == argv.Edit) && sample.skips(valueOf(v.Word))
	})
	if len(c.call.Values) < all {
		c.doubt(c.action, policy.UnknownWord)
	}
}

func isSource(v argv.Value) bool {
	return v.Role == argv.Source || v.Role == argv.Move || v.Role == argv.Link
}

func (c *command) positionOf(word argv.Word) *policy.Position {
	if at := originOf(word).position; at != nil {
		return at
	}
	return c.actions[c.action].Position
}

var hostPath = regexp.MustCompile(`^(?:[^/:]+|[^/:]*\[[^/\]]+\]):`)

func (c *command) elsewhere(word argv.Word) bool {
	return c.call.HostPaths && hostPath.MatchString(word.Text) && !isAbs(word.Text)
}

func (c *command) operandFile(a policy.Action, v argv.Value) {
	o := originOf(v.Word)
	stream := v.Text == "-" && a.Op != policy.OpDelete && (a.Cause == "" || a.Cause == "upload" || a.Cause == "script")
	if stream || v.Text == "" && !v.Unknown || o.pipe != nil && v.Text == pipePath {
		return
	}
	a.Remote, a.Within = c.elsewhere(v.Word), v.Within
	a.Recursive = v.Recursive && !v.Within || v.Role == argv.Root || (v.Role == argv.Move || v.IfFolder && !v.Unknown) && c.isDir(v.Word)
	if a.Recursive || a.Within {
		a.Includes, a.Excludes = c.call.Includes, c.call.Excludes
	}
	if emitted := c.emitFile(a, v.Word, c.cwd); v.Role == argv.Script && c.actions[c.action].Script == "" && !v.Unknown {
		c.actions[c.action].Script = emitted.Path
	}
	// The shell leaves the tilde in --file=~/x, but many programs expand it themselves.
	if home := c.env.home(); v.Text != o.whole.text && strings.HasPrefix(v.Prefix(), "~/") && home != "" && !c.sc.remote {
		c.emitFile(a, newWord(concat(known(home), value{text: v.Text[1:], unknown: v.Unknown}), *o), c.cwd)
	}
}

func (c *command) isDir(word argv.Word) bool {
	return !c.sc.remote && c.disk.file(policy.Action{}, valueOf(word), c.cwd).IsDir
}

func (x *world) emitFile(a policy.Action, word argv.Word, dir value) policy.Action {
	if glob := originOf(word).glob; glob != "" && !word.Unknown {
		a.Written, a.Globbed = glob, true
	}
	name := valueOf(word)
	if x.sc.remote {
		a.Remote = true
		if !dir.unknown && name.found == nil && !strings.HasPrefix(name.text, "~") {
			name = joinDir(dir, name)
		}
	}
	x.spend(len(dir.text) + len(name.text))
	if a = x.disk.file(a, name, dir); a.Path == x.st.absent {
		a.Exists = false
	}
	// Writing to a descriptor's path opens its file anew, even if that was opened to be read.
	output := a.Path == "/dev/stdout" || a.Path == "/dev/stderr" || a.Path == "/dev/fd/1" || a.Path == "/dev/fd/2"
	if a.Op == policy.OpWrite && (output && x.doubts.stdout || !output && isDescriptor(a.Path)) {
		a.Unknown = withUnknown(a.Unknown, policy.UnknownPath)
	}
	x.emit(a, x.sc)
	return a
}

// destination emits the writes of a copy, move or link: into the destination if that is a folder, else onto it.
func (c *command) destination(a policy.Action, to argv.Value) {
	var sources []argv.Value
	for _, v := range c.call.Values {
		if isSource(v) {
			sources = append(sources, v)
		}
	}
	c.spend(len(c.call.Values))
	a.Op, a.Cause, a.Remote, a.Recursive = policy.OpWrite, "copy", c.elsewhere(to.Word), to.Recursive
	if len(sources) == 0 {
		c.emitFile(a, to.Word, c.cwd)
	}
	into := !a.Remote && (len(sources) > 1 || strings.HasSuffix(to.Text, "/") || c.isDir(to.Word))
	for _, source := range sources {
		target := valueOf(to.Word)
		if name := path.Base(source.Text[strings.LastIndexByte(source.Text, ':')+1:]); into && name != ".." {
			target = concat(target, known("/"), value{text: name, unknown: source.Unknown})
		}
		a.Cause = fileUses[source.Role][0].cause
		a.Recursive = source.Role != argv.Link && (c.isDir(source.Word) || source.Recursive && (source.Unknown || c.elsewhere(source.Word)))
		written := c.emitFile(a, newWord(target, origin{}), c.cwd)
		if source.Role == argv.Link && !source.Unknown && !target.unknown && !written.Remote {
			c.disk.link(written.Path, source.Text)
		}
		// A trailing slash makes rsync, and cp on macOS, copy what the folder holds.
		if into && a.Recursive && source.Role == argv.Source && strings.HasSuffix(source.Text, "/") {
			c.emitFile(a, to.Word, c.cwd)
		}
	}
}
