package agents

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/terminal-to-web/ttw/policy"
)

// A tool adds to the request what a call with this input would do.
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
		if op == policy.OpWrite {
			req.Actions[len(req.Actions)-1].Content = newText(input)
		}
		return nil
	}
}

// transfer copies "from" to "to", and with move set takes it from its place.
func transfer(move bool) tool {
	return func(req *policy.Request, input fields) error {
		from, fromErr := input.need("from")
		to, toErr := input.need("to")
		if err := cmp.Or(fromErr, toErr); err != nil {
			return err
		}
		addFile(req, policy.OpRead, from, true)
		if move {
			addFile(req, policy.OpDelete, from, true)
		}
		addFile(req, policy.OpWrite, to, true)
		return nil
	}
}

// reading is a tool that is known by its name, and reads whatever files the keys name.
func reading(keys ...string) tool {
	return func(req *policy.Request, input fields) error {
		addTool(req, "", req.Tool)
		for _, path := range input.list(keys...) {
			addFile(req, policy.OpRead, path, false)
		}
		return nil
	}
}

// addReadings adds each file action again, for the other files that the client may take its path for.
func addReadings(req *policy.Request, others func(written string) []string) {
	for _, action := range req.Actions {
		for _, path := range others(action.Path) {
			action.Path = path
			req.Actions = append(req.Actions, action)
		}
	}
}

// cleaned is the reading of a client that applies ".." before it follows links.
func cleaned(written string) []string {
	if path := filepath.Clean(written); strings.Contains(written, "..") && path != written {
		return []string{path}
	}
	return nil
}

// addJoined adds an MCP call whose name is the server's and the tool's around a
// separator. Either may hold the separator too, so each way to part them counts.
func addJoined(req *policy.Request, separator string) {
	parts := strings.Split(req.Tool, separator)
	for i := 1; i < len(parts); i++ {
		addTool(req, strings.Join(parts[:i], separator), strings.Join(parts[i:], separator))
	}
}

func fetch(req *policy.Request, input fields) error {
	url, err := input.need("url")
	if err != nil {
		return err
	}
	addFetch(req, url)
	return nil
}
