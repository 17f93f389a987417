package agents

import (
	"bytes"
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"

	"github.com/terminal-to-web/ttw/internal/jsonfile"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/sandbox"
	"github.com/terminal-to-web/ttw/policy/sandbox/standin"
)

// OpenCode has no hooks, but plugins. The one that ttw installs sends this payload, and can only block.
var opencode = Agent{
	Name: "opencode", Title: "OpenCode", Program: "opencode", Folder: ".config/opencode",
	read: readOpenCode, block: denyWithReason,
	result: opencodeResult, replace: func(value any) fields { return fields{"result": value} }, withhold: blockDecision,
	masksCommands: true, note: plainContext,
	hooks: hookSettings{
		file:   "plugins/ttw.js",
		before: "tool.execute.before", after: []string{"tool.execute.after"}, prompt: "chat.message", stop: "session.idle",
	},
	mcp: mcpSettings{file: "opencode.json", registry: func(file string) registry { return opencodeRegistry(file) }},
	locate: func(t *target) {
		if configs := t.Getenv("XDG_CONFIG_HOME"); configs != "" {
			t.moveTo(filepath.Join(configs, "opencode"))
		}
	},
	add: addPlugin, remove: removePlugin, check: checkPlugin,
	shell: shellSettings{prepare: startOpenCode}, checkWrapper: checkStandIn,
	unprompted: func(req *policy.Request, _ fields) bool { return req.Command != "" }, // as it does by default
	project:    projectSettings{envFiles: []string{".env"}, sets: dotenvSets},
}

var opencodeTools = tools{
	"bash":        shell("workdir"),
	"read":        file(policy.OpRead, "filePath"),
	"write":       file(policy.OpWrite, "filePath"),
	"edit":        file(policy.OpWrite, "filePath"),
	"apply_patch": patch("patchText"),
	"glob":        glob("path"),
	"grep":        search(inPath, "include"),
	"webfetch":    fetch,
}

func readOpenCode(req *policy.Request, payload fields) error {
	if err := readEnvelope(req, payload, "tool.execute.before"); err != nil {
		return err
	}
	if opencodeTools[req.Tool] == nil {
		addJoined(req, "_") // nothing tells an MCP server's tool from another
	}
	defer addReadings(req, cleaned)
	return opencodeTools.read(req, payload.object("tool_input"))
}

func opencodeResult(payload fields) result {
	r := result{value: payload["tool_response"], failed: payload["failed"] == true, running: payload["running"] == true}
	if code, ok := payload["exit"].(float64); ok {
		r.exit = new(int(code))
	}
	return r
}

// startOpenCode names the stand-in to the plugin, which makes it OpenCode's shell whatever a project's config says.
func startOpenCode(s *start) error {
	pure, _ := strconv.ParseBool(os.Getenv("OPENCODE_PURE")) // anything else is off
	if pure || s.has("--pure", "--attach") || len(s.Command) > 1 && s.Command[1] == "attach" {
		return errors.New("with --pure or OPENCODE_PURE it loads no plugin, and with attach its commands do not run here: start it without `ttw-guard run`")
	}
	shell := filepath.Join(s.place.Folder(), "bash")
	if filepath.Base(os.Getenv("SHELL")) == "zsh" {
		shell = filepath.Join(s.place.Folder(), "zsh")
	}
	s.prompts = promptsOff
	s.Env = append(s.Env, "SHELL="+shell, standin.ShellVariable+"="+shell, sandbox.SessionVariable+"="+s.place.Session())
	return nil
}

//go:embed opencode.js
var pluginSource []byte

// plugin returns the plugin as it is on disk, or nil, and as it should be.
func plugin(t target) (old, want []byte, err error) {
	old, err = os.ReadFile(t.hooks.file)
	if err == nil && !bytes.Contains(old, []byte(marker)) {
		return nil, nil, fmt.Errorf("%s is not ttw's plugin: rename it and try again", t.hooks.file)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, nil, err
	}
	entries, err := t.entries()
	commands := object{}
	for _, e := range entries {
		commands[e.event] = e.command
	}
	return old, bytes.Replace(pluginSource, []byte(`"HOOK_COMMANDS"`), []byte(compact(commands)), 1), err
}

func addPlugin(t target) ([]string, error) {
	old, want, err := plugin(t)
	if err != nil {
		return nil, err
	}
	return save(t.hooks.file, old, want)
}

func removePlugin(t target) ([]string, error) {
	if old, _, err := plugin(t); old == nil {
		return nil, err
	}
	return []string{t.hooks.file}, os.Remove(t.hooks.file)
}

func checkPlugin(t target) error {
	old, want, err := plugin(t)
	if old != nil && !bytes.Contains(old, []byte(t.hooks.stop)) {
		return t.outdated()
	}
	if err == nil && !bytes.Equal(old, want) {
		return fmt.Errorf("the plugin %s is missing, was edited, or is for another copy of ttw: %s", t.hooks.file, t.reinstall())
	}
	return err
}

// opencodeRegistry is OpenCode's config, where a server's command and arguments are one list.
type opencodeRegistry string

var opencodeServer = []string{"mcp", serverName}

func (r opencodeRegistry) get() (*server, error) {
	doc, err := jsonfile.Read(string(r))
	if err != nil {
		return nil, untouched(err)
	}
	var old struct{ Command []string }
	found, err := doc.Get(&old, opencodeServer...)
	switch {
	case err != nil:
		return nil, untouched(fmt.Errorf("%s: the MCP server %s: %w", r, serverName, err))
	case !found:
		return nil, nil
	case len(old.Command) == 0:
		return &server{}, nil
	}
	return &server{old.Command[0], old.Command[1:]}, nil
}

func (r opencodeRegistry) set(m server) ([]string, error) {
	return editJSON(string(r), func(doc *jsonfile.Document) error {
		entry := object{"type": "local"}
		if _, err := doc.Get(&entry, opencodeServer...); err != nil {
			return err
		}
		entry["command"] = append([]string{m.Command}, m.Args...)
		return doc.Set(entry, opencodeServer...)
	})
}

func (r opencodeRegistry) remove() ([]string, error) {
	return editJSON(string(r), func(doc *jsonfile.Document) error {
		removeUpward(doc, opencodeServer...)
		return nil
	})
}
