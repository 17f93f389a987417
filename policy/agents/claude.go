package agents

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/terminal-to-web/ttw/internal/atomicfile"
	"github.com/terminal-to-web/ttw/internal/disk"
	"github.com/terminal-to-web/ttw/internal/jsonfile"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/sandbox"
)

var claude = Agent{
	Name: "claude", Title: "Claude Code", Program: "claude", Folder: ".claude", MovedBy: "CLAUDE_CONFIG_DIR",
	ShellVariable: "CLAUDE_CODE_SHELL",
	Session: Session{
		Command: []string{"claude"}, StreamJSON: true,
		Install: "Install it with `npm install -g @anthropic-ai/claude-code`",
		Login:   "Run `claude` in a terminal and type /login",
	},
	read: readClaude, sender: claudeSender, block: blockPreToolUse, prompt: preToolUse, warn: systemMessage,
	result: claudeResult, replace: replaceClaude, withhold: stopClaude,
	attached: claudeAttached, attachesUnmasked: true, note: contextFor("UserPromptSubmit"),
	hooks: hookSettings{
		file:   "settings.json",
		linux:  "/etc/claude-code/managed-settings.json",
		darwin: "/Library/Application Support/ClaudeCode/managed-settings.json",
		before: "PreToolUse", after: []string{"PostToolUse", "PostToolUseFailure"}, prompt: "UserPromptSubmit", stop: "Stop", grouped: true,
		commandKey: "command", handler: object{"type": "command", "timeout": timeoutSeconds, "onFailure": "block"}, gitBash: true,
		off: offSwitch{[]string{"disableAllHooks"}, true}, looseJSON: "ignores",
	},
	mcp:    mcpSettings{file: ".claude.json", entry: object{"type": "stdio", "alwaysLoad": true}},
	locate: locateClaude, add: addClaude, remove: removeClaude, checkWrapper: checkClaudeWrapper, launch: launchClaude,
	unwrap: unwrapClaude, folders: claudeFolders, bareTools: []string{"PowerShell"},
	project:        projectSettings{files: claudeProjectFiles, hooksOff: disablesAllHooks, envFiles: claudeProjectFiles, sets: claudeSets},
	projectUnwraps: projectUnwrapsClaude,
}

// Copilot CLI borrows these names, and may keep its own "path" and "paths".
var claudeTools = tools{
	"Bash":         claudeBash,
	"Monitor":      claudeMonitor,
	"PowerShell":   powershell,
	"Read":         file(policy.OpRead, "file_path", "path"),
	"NotebookRead": file(policy.OpRead, "notebook_path"),
	"Write":        file(policy.OpWrite, "file_path", "path"),
	"Edit":         file(policy.OpWrite, "file_path", "path"),
	"MultiEdit":    file(policy.OpWrite, "file_path", "path"),
	"NotebookEdit": file(policy.OpWrite, "notebook_path"),
	"LS":           listing("path"),
	"Glob":         glob(inPath...),
	"Grep":         search(inPath, "glob"),
	"WebFetch":     fetch,
	"Artifact":     reading("file_path", "file_paths"),
	"Skill":        claudeSkill,
	"Workflow":     reading("scriptPath"),
}

func readClaude(req *policy.Request, payload fields) error {
	if err := readEnvelope(req, payload, "PreToolUse"); err != nil {
		return err
	}
	req.Workspace = req.Env["CLAUDE_PROJECT_DIR"] // "cwd" follows the agent's cd
	if server := payload.object("mcp_server").text("name"); server != "" {
		name, ok := strings.CutPrefix(req.Tool, "mcp__"+server+"__")
		if !ok {
			_, name = splitMCP(req.Tool)
		}
		addTool(req, server, name)
		return nil
	}
	return claudeTools.read(req, payload.object("tool_input"))
}

// claudeSender knows Cursor, which runs the hooks in Claude Code's settings too.
func claudeSender(payload fields) *Agent {
	if payload.text("cursor_version") != "" {
		return &cursor
	}
	return nil
}

func claudeBash(req *policy.Request, input fields) error {
	// An allow would also skip the prompt about leaving Claude Code's sandbox.
	if off := input["dangerouslyDisableSandbox"]; off != nil && off != false {
		addUnknown(req, "sandbox")
	}
	return shell()(req, input)
}

// claudeMonitor watches a command or a WebSocket.
func claudeMonitor(req *policy.Request, input fields) error {
	if socket := input.object("ws"); socket != nil {
		if err := fetch(req, socket); err != nil || input["command"] == nil {
			return err
		}
	}
	return claudeBash(req, input)
}

// claudeResult reads PostToolUse or PostToolUseFailure. No hook can replace an error, so only the wrapper masks a failed command.
func claudeResult(payload fields) result {
	ran, _ := strconv.ParseFloat(fmt.Sprint(payload["duration_ms"]), 64) // an older client does not say
	if text := payload.text("error"); text != "" {
		return result{value: text, failed: true, fixed: true, ranMS: int64(ran), exit: exitIn(text, `^Exit code (\d+)`)}
	}
	background := payload.object("tool_response").text("backgroundTaskId") != ""
	return result{value: payload["tool_response"], ranMS: int64(ran), running: background || payload.text("tool_name") == "Monitor"}
}

func replaceClaude(value any) fields {
	return fields{"hookSpecificOutput": fields{"hookEventName": "PostToolUse", "updatedToolOutput": value}}
}

// stopClaude ends the turn before the model is asked again. A replacement would need the shape of the tool's own result.
func stopClaude(message string) fields {
	return fields{"continue": false, "stopReason": message + " Your next prompt sends that output, unless you use /rewind first."}
}

func preToolUse(verdict policy.Verdict, message string) fields {
	return fields{"hookSpecificOutput": fields{
		"hookEventName":            "PreToolUse",
		"permissionDecision":       verdict,
		"permissionDecisionReason": message,
	}}
}

// systemMessage is shown to the person, who never sees the standard error of a hook that succeeds.
func systemMessage(message string) fields { return fields{"systemMessage": message} }

func blockPreToolUse(message string) any { return preToolUse(policy.Deny, message) }

var claudeProjectFiles = []string{".claude/settings.local.json", ".claude/settings.json"}

// claudeSets reads a value of any type as Claude Code puts it into a variable.
func claudeSets(path, name, value string) bool {
	var env map[string]any
	if doc, err := jsonfile.Read(path); err == nil {
		_, _ = doc.Get(&env, "env") // anything but an object sets nothing
	}
	text, isText := env[name].(string)
	return env[name] != nil && (!isText || text == value)
}

func projectUnwrapsClaude(dir, userHome string) error {
	for _, path := range inProject(dir, userHome, claudeProjectFiles) {
		doc, err := jsonfile.Read(path)
		switch {
		case err != nil:
		case !holds(doc, nil, prefixPlace):
			return fmt.Errorf("%s sets %s, so the commands of claude do not go through the sandbox here: remove that setting", path, prefixVariable)
		case holds(doc, true, []string{"sandbox", "enabled"}):
			return fmt.Errorf("the sandbox cannot start inside Claude Code's own sandbox: set sandbox.enabled to false in %s", path)
		}
	}
	return nil
}

// locateClaude finds .claude.json beside the folder, unless that was moved.
func locateClaude(t *target) {
	if t.Getenv(t.MovedBy) == "" {
		t.mcp.file = filepath.Join(filepath.Dir(t.dir), filepath.Base(t.mcp.file))
	}
}

// launchClaude gives settings that outrank a project's. They pin all by which
// those could switch the hook off, wrap it in another command, or change its mode.
func launchClaude(_ context.Context, t target, launch *Launch) error {
	hooks, err := t.sessionHooks()
	if err != nil {
		return err
	}
	env := map[string]string{"CLAUDE_CODE_SIMPLE": "0", "CLAUDE_CODE_SAFE_MODE": "0", prefixVariable: t.Getenv(prefixVariable)}
	if path := t.Home.Path("state", wrapperName); t.cannotWrap(path, "") == nil {
		env[prefixVariable] = path
		_, err = t.writeWrapper(path)
	}
	maps.Copy(env, launch.Guard)
	launch.Command = append(launch.Command, "--settings", compact(object{"disableAllHooks": false, "env": env, "hooks": hooks}))
	return err
}

// Claude Code reaches the sandbox through a script that its settings name. It is installed under every
// preset, so that a change of preset needs no restart.
const (
	prefixVariable = "CLAUDE_CODE_SHELL_PREFIX" // names the program that Claude Code puts before each command
	wrapperName    = "ttw-shell"
)

var prefixPlace = []string{"env", prefixVariable}

// unwrapClaude reads `SETUP && eval WORD [< /dev/null] && pwd -P >| FILE`.
func unwrapClaude(line string) (string, int) {
	setup, rest, _ := strings.Cut(line, " && eval ")
	var command strings.Builder
	for rest != "" && rest[0] != ' ' {
		var part string
		switch {
		case strings.HasPrefix(rest, `"'"`):
			part, rest = "'", rest[3:]
		case rest[0] == '\'':
			part, rest, _ = strings.Cut(rest[1:], "'")
		case strings.ContainsRune("\"\\$`;&|<>()\n\t", rune(rest[0])):
			return "", 0
		default:
			part, rest = rest[:1], rest[1:]
		}
		command.WriteString(part)
	}
	if !strings.HasPrefix(strings.TrimPrefix(rest, " < /dev/null"), " && pwd -P >| ") {
		return "", 0
	}
	return command.String(), len(setup + " && ")
}

// addClaude leaves out the wrapper for a user who cannot have it. Under the contained preset, CheckWrapper tells them why.
func addClaude(t target) ([]string, error) {
	changed, err := t.addHooks()
	if err != nil {
		return changed, err
	}
	var written []string
	path := filepath.Join(t.dir, wrapperName)
	edited, err := editJSON(t.hooks.file, func(doc *jsonfile.Document) (err error) {
		prefix := textAt(doc, prefixPlace)
		if t.cannotWrap(path, prefix) != nil {
			return nil
		}
		if written, err = t.writeWrapper(path); err != nil || prefix == path {
			return err
		}
		return doc.Set(path, prefixPlace...)
	})
	return slices.Compact(slices.Concat(changed, edited, written)), err
}

func removeClaude(t target) ([]string, error) {
	changed, _, err := t.removeHooks()
	if err != nil {
		return changed, err
	}
	edited, err := editJSON(t.hooks.file, func(doc *jsonfile.Document) error {
		if filepath.Base(textAt(doc, prefixPlace)) == wrapperName {
			removeUpward(doc, prefixPlace...)
		}
		return nil
	})
	if path := filepath.Join(t.dir, wrapperName); err == nil && disk.Exists(path) {
		err = atomicfile.Write(path, []byte(retiredWrapper), 0o700)
	}
	return slices.Compact(append(changed, edited...)), err
}

// retiredWrapper takes the wrapper's place. A session that is open goes on
// starting that file, for its commands and for the user's own hooks.
const retiredWrapper = `#!/bin/sh
# This runs each line as it is. Delete it once every Claude Code session from before the uninstall has ended.
shell=${CLAUDE_CODE_SHELL:-$SHELL}
case $shell:$1 in
*bash*:*/snapshot-bash-* | *zsh*:*/snapshot-zsh-*) ;;
*:*/snapshot-zsh-*) shell=zsh ;;
*:*/snapshot-bash-* | *:*'pwd -P >'*) shell=bash ;;
*) shell=/bin/sh ;;
esac
exec "$shell" -c "$1"
`

func checkClaudeWrapper(t target) error {
	doc, err := jsonfile.Read(t.hooks.file)
	if err != nil {
		return err
	}
	path, prefix := filepath.Join(t.dir, wrapperName), textAt(doc, prefixPlace)
	if err := t.cannotWrap(path, prefix); err != nil {
		return err
	}
	script, _ := os.ReadFile(path) // a missing one is not ours
	// An earlier release's script still serves. The check of the hooks says to renew both.
	earlier := errors.Is(t.checkComplete(doc), ErrOutdated) && strings.Contains(string(script), sandbox.Quote(t.beside("ttw-box"))+" run ")
	if prefix != path || string(script) != t.wrapperScript() && !earlier {
		return fmt.Errorf("the commands of claude do not go through the sandbox: %s", t.reinstall())
	}
	if holds(doc, true, []string{"sandbox", "enabled"}) {
		return fmt.Errorf("the sandbox cannot start inside Claude Code's own sandbox: set sandbox.enabled to false in %s", t.hooks.file)
	}
	return nil
}

// cannotWrap says why the script at a path cannot be the prefix, given the one in the user's settings.
func (s Site) cannotWrap(path, prefix string) error {
	for _, theirs := range []string{prefix, s.Getenv(prefixVariable)} {
		if theirs != "" && filepath.Base(theirs) != wrapperName {
			return fmt.Errorf("%s is already %s: unset it, then run `ttw-guard install --agent claude`", prefixVariable, theirs)
		}
	}
	switch {
	case runtime.GOOS == "windows":
		return errors.New("there is no sandbox for Windows: use WSL 2, or another preset")
	case s.beside("ttw-box") == "":
		return fmt.Errorf("ttw-box is not in %s: keep ttw's programs in one folder", s.Bin)
	case strings.Contains(path, " -"):
		return fmt.Errorf("the path %s has \" -\" in it, which Claude Code would take for a flag: move that folder", path)
	}
	return nil
}

func (s Site) wrapperScript() string {
	return sandbox.ClaudeScript(s.Home, s.beside("ttw-box"), marker)
}

func (s Site) writeWrapper(path string) ([]string, error) {
	old, _ := os.ReadFile(path)
	if string(old) == s.wrapperScript() {
		return nil, os.Chmod(path, 0o700)
	}
	return []string{path}, atomicfile.Write(path, []byte(s.wrapperScript()), 0o700)
}
