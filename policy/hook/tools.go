package hook

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/terminal-to-web/ttw/policy"
)

// A tool adds to the request what a call with this input would do. It takes
// commands, paths and addresses, and leaves contents and other values behind.
type tool func(req *policy.Request, input fields) error

// tools holds an agent's tools by name.
type tools map[string]tool

// read adds the actions of a call to req.Tool. One that is not listed is known by its name alone.
func (t tools) read(req *policy.Request, input fields) error {
	known, ok := t[req.Tool]
	if !ok {
		server, name := splitMCP(req.Tool)
		addTool(req, server, name)
		return nil
	}
	if err := known(req, input); err != nil {
		return fmt.Errorf("in the input of %s, %w", req.Tool, err)
	}
	return nil
}

// splitMCP takes apart a name of the form mcp__server__tool. Any other has no server.
func splitMCP(name string) (server, tool string) {
	if rest, ok := strings.CutPrefix(name, "mcp__"); ok {
		if server, tool, ok := strings.Cut(rest, "__"); ok {
			return server, tool
		}
	}
	return "", name
}

func addTool(req *policy.Request, server, name string) {
	req.Actions = append(req.Actions, policy.Action{Kind: policy.KindTool, Server: server, Tool: name})
}

func addFile(req *policy.Request, op, path string, recursive bool) {
	req.Actions = append(req.Actions, policy.Action{Kind: policy.KindFile, Op: op, Path: path, Recursive: recursive})
}

func addFetch(req *policy.Request, url string) {
	req.Actions = append(req.Actions, policy.Action{Kind: policy.KindFetch, URL: url, Method: "GET"})
}

// addUnknown rules out allow for the call, and leaves the rest of it to be judged.
func addUnknown(req *policy.Request, what string) {
	req.Actions = append(req.Actions, policy.Action{Kind: policy.KindTool, Tool: req.Tool, Unknown: []string{what}})
}

// under joins without cleaning: the guard must follow a link before it applies a "..".
func under(dir, path string) string {
	if dir == "" || filepath.IsAbs(path) || path == "~" || strings.HasPrefix(path, "~/") {
		return path
	}
	return strings.TrimSuffix(dir, "/") + "/" + path
}

// shell runs "command", in the directory that one of dirKeys may name.
func shell(dirKeys ...string) tool {
	return func(req *policy.Request, input fields) (err error) {
		if dir := input.text(dirKeys...); dir != "" {
			// The model chooses this directory, so the workspace must not follow it.
			req.Workspace = cmp.Or(req.Workspace, req.Cwd)
			if strings.HasPrefix(dir, "~") {
				dir = "./" + dir // no shell expands it
			}
			req.Cwd = under(req.Cwd, dir)
		}
		req.Command, err = input.need("command")
		return err
	}
}

// powershell is read as POSIX shell, which is enough to catch `git reset --hard` but never to allow.
func powershell(req *policy.Request, input fields) error {
	addUnknown(req, "powershell")
	return shell()(req, input)
}

// file does op to the path in the first of the keys that is set.
func file(op string, keys ...string) tool {
	return func(req *policy.Request, input fields) error {
		path, err := input.need(keys...)
		if err != nil {
			return err
		}
		addFile(req, op, path, op == policy.OpDelete)
		return nil
	}
}

// listing shows the names in one folder.
func listing(dirKeys ...string) tool {
	return func(req *policy.Request, input fields) error {
		addFile(req, policy.OpList, cmp.Or(input.text(dirKeys...), "."), false)
		return nil
	}
}

// glob lists the names that match "pattern", which may itself lead out of the folder.
func glob(dirKey string) tool {
	return func(req *policy.Request, input fields) error {
		pattern := under(input.text(dirKey), input.text("pattern"))
		if wild := strings.IndexAny(pattern, "*?[{"); wild >= 0 {
			if strings.Contains(pattern[wild:], "..") || leavesByBraces(pattern[wild:]) {
				addUnknown(req, policy.UnknownPath)
			}
			pattern = pattern[:strings.LastIndexByte(pattern[:wild], '/')+1]
		}
		addFile(req, policy.OpList, cmp.Or(pattern, "."), true)
		return nil
	}
}

// leavesByBraces reports whether one of a pattern's alternatives is an absolute path.
func leavesByBraces(pattern string) bool {
	return strings.Contains(pattern, "{/") || strings.Contains(pattern, ",/")
}

// search reads a tree, or those of its files that a filter picks, as `rg --glob` would.
func search(dirKey string, filterKeys ...string) tool {
	return func(req *policy.Request, input fields) error {
		action := policy.Action{Kind: policy.KindFile, Op: policy.OpRead, Path: cmp.Or(input.text(dirKey), "."), Recursive: true}
		for _, filter := range splitFilters(input.text(filterKeys...)) {
			if excluded, ok := strings.CutPrefix(filter, "!"); ok {
				action.Excludes = append(action.Excludes, excluded)
			} else {
				action.Includes = append(action.Includes, filter)
			}
		}
		req.Actions = append(req.Actions, action)
		return nil
	}
}

// splitFilters splits at spaces, and at commas where there are no braces, as Claude Code does.
func splitFilters(text string) (filters []string) {
	for word := range strings.FieldsSeq(text) {
		if strings.Contains(word, "{") {
			filters = append(filters, word)
		} else {
			filters = append(filters, strings.FieldsFunc(word, func(r rune) bool { return r == ',' })...)
		}
	}
	return filters
}

func fetch(req *policy.Request, input fields) error {
	url, err := input.need("url")
	if err != nil {
		return err
	}
	addFetch(req, url)
	return nil
}
