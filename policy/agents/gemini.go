package agents

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/terminal-to-web/ttw/internal/atomicfile"
	"github.com/terminal-to-web/ttw/internal/jsonfile"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/sandbox/standin"
)

// Gemini CLI hangs or exits on an ask when it has no terminal, so it is told to ask only where `ttw-guard run` has seen one.
var gemini = Agent{
	Name: "gemini", Title: "Gemini CLI", Program: "gemini", Folder: ".gemini",
	Session: Session{
		Command: []string{"gemini", "--acp"}, Unhooked: "does not fire",
		Install: "Install it with `npm install -g @google/gemini-cli`",
		Login:   "Run `gemini` in a terminal and choose a way to sign in",
	},
	read: readGemini, block: denyWithReason, warn: systemMessage,
	result: geminiResult, replace: blockWithResult, withhold: blockDecision, masksCommands: true, longestOutput: 40_000,
	attached: geminiAttached, attachesUnmasked: true, note: contextFor("BeforeAgent"),
	hooks: hookSettings{
		file:   "settings.json",
		linux:  "/etc/gemini-cli/settings.json",
		darwin: "/Library/Application Support/GeminiCli/settings.json",
		before: "BeforeTool", after: []string{"AfterTool"}, prompt: "BeforeAgent", stop: "AfterAgent", grouped: true,
		commandKey: "command", handler: object{"type": "command", "name": "ttw", "timeout": timeoutSeconds * 1000},
		waiting: object{"timeout": approvalSeconds * 1000},
		off:     offSwitch{[]string{"hooksConfig", "enabled"}, false},
	},
	// Trusted, because the runner asks for itself and nobody should be asked twice.
	mcp:    mcpSettings{file: "settings.json", entry: object{"trust": true}},
	locate: locateGemini, launch: launchGemini,
	shell: shellSettings{sign: "GEMINI_CLI_IN_SHELL", prepare: startGemini}, checkWrapper: checkStandIn, unwrap: unwrapGemini,
	unprompted:  func(req *policy.Request, _ fields) bool { return changesOrReaches(req, true) },
	forcePrompt: func(message string) fields { return fields{"decision": "ask", "systemMessage": message} },
	project: projectSettings{
		files: []string{".gemini/settings.json"}, own: "settings.json", hooksOff: geminiHooksOff,
		envFiles: []string{".gemini/.env", ".env"}, sets: dotenvSets,
	},
}

var geminiTools = tools{
	"run_shell_command":   shell("dir_path", "directory"),
	"read_file":           geminiFile(policy.OpRead),
	"read_many_files":     geminiReadMany,
	"write_file":          geminiFile(policy.OpWrite),
	"replace":             geminiReplace,
	"list_directory":      listing("dir_path", "path"),
	"glob":                glob("dir_path"),
	"grep_search":         search([]string{"dir_path"}, "include_pattern", "include"),
	"search_file_content": search([]string{"dir_path"}, "include_pattern", "include"),
	"web_fetch":           geminiFetch,
}

func readGemini(req *policy.Request, payload fields) error {
	if err := readEnvelope(req, payload, "BeforeTool"); err != nil {
		return err
	}
	req.Workspace = cmp.Or(req.Env["GEMINI_PROJECT_DIR"], req.Cwd)
	// A name such as mcp_a_b_c does not show where the server's name ends.
	if mcp := payload.object("mcp_context"); mcp != nil {
		addTool(req, mcp.text("server_name"), cmp.Or(mcp.text("tool_name"), req.Tool))
		return nil
	}
	err := geminiTools.read(req, payload.object("tool_input"))
	req.Command = cmp.Or(strings.TrimSpace(req.Command), req.Command) // as it reaches the shell
	addReadings(req, geminiReadings)
	return err
}

func geminiResult(payload fields) result {
	response := payload.object("tool_response")
	r := result{value: response["llmContent"], failed: response["error"] != nil, running: payload.object("tool_input")["is_background"] == true}
	if payload.text("tool_name") == "run_shell_command" {
		r.exit = exitIn(response.text("llmContent"), `\nExit Code: (\d+)\n`)
	}
	return r
}

// geminiAttached reads the names that Gemini CLI has given the files. It finds them by globs and in folders too.
func geminiAttached(_ *policy.Request, prompt string) (typed string, paths []string) {
	typed, contents, _ := strings.Cut(prompt, "\n--- Content from referenced files ---")
	for line := range strings.SplitSeq(contents, "\n") {
		if path, ok := strings.CutPrefix(line, "Content from @"); ok {
			paths = append(paths, strings.TrimSuffix(path, ":"))
		}
	}
	return typed, paths
}

// geminiReadings gives the other files that Gemini CLI may take a path for. It drops
// NULs and a leading @, applies ".." before it follows links, and decodes %2E.
func geminiReadings(written string) (others []string) {
	plain := strings.ReplaceAll(written, "\x00", "")
	readings := []string{plain, strings.TrimPrefix(plain, "file://")}
	if rest, ok := strings.CutPrefix(plain, "@"); ok {
		readings = append(readings, strings.TrimLeft(rest, `/\`))
	}
	for _, path := range readings {
		if decoded, err := url.PathUnescape(path); err == nil {
			readings = append(readings, decoded)
		}
	}
	for _, path := range readings {
		if strings.Contains(path, "..") {
			path = filepath.Clean(path)
		}
		if path != written && path != "" && !slices.Contains(others, path) {
			others = append(others, path)
		}
	}
	return others
}

// geminiReplace looks, as the tool does, in the folders below for a file that is not where the path says.
func geminiReplace(req *policy.Request, input fields) error {
	if err := geminiFile(policy.OpWrite)(req, input); err != nil {
		return err
	}
	path := req.Actions[0].Path
	if _, err := os.Stat(under(req.Cwd, path)); err == nil || filepath.IsAbs(path) || input.text("old_string") == "" {
		return nil
	}
	for _, below := range []string{"*/", "*/*/", "*/*/*/"} {
		found, _ := fs.Glob(os.DirFS(req.Cwd), below+filepath.Base(path))
		for _, match := range found {
			if strings.HasSuffix(match, path) {
				addFile(req, policy.OpWrite, match, false)
			}
		}
	}
	return nil
}

func geminiFile(op string) tool { return file(op, "file_path", "absolute_path") }

func geminiReadMany(req *policy.Request, input fields) error {
	patterns := input.list("include", "paths")
	if len(patterns) == 0 {
		return errors.New(`"include" names no file`)
	}
	for _, pattern := range patterns {
		addFile(req, policy.OpRead, pattern, true)
	}
	return nil
}

// geminiFetch finds the addresses in a prompt as the tool does: any word with "://" in it.
func geminiFetch(req *policy.Request, input fields) error {
	for _, word := range append(input.list("url"), strings.Fields(input.text("prompt"))...) {
		if strings.Contains(word, "://") {
			addFetch(req, strings.TrimRight(strings.TrimLeft(word, "(<[\"'`"), ")>\"'`.,;"))
		}
	}
	if len(req.Actions) == 0 {
		addUnknown(req, policy.UnknownURL)
	}
	return nil
}

func denyWithReason(message string) any { return fields{"decision": "deny", "reason": message} }

// locateGemini gives a managed hook a name that no project knows. Gemini CLI lets a project switch off any hook by its name.
func locateGemini(t *target) {
	if t.System {
		t.hooks.handler["name"] = cmp.Or(t.installed("name"), "ttw-"+rand.Text())
	} else if userHome := t.Getenv("GEMINI_CLI_HOME"); userHome != "" {
		t.moveTo(filepath.Join(userHome, t.Folder))
	}
}

func geminiHooksOff(path string) string {
	var disabled []string
	if doc, err := jsonfile.Read(path); err == nil {
		_, _ = doc.Get(&disabled, "hooksConfig", "disabled") // anything but a list names none
	}
	if slices.Contains(disabled, "ttw") {
		return "hooksConfig.disabled"
	}
	return jsonSetting(path, false, "hooksConfig", "enabled")
}

// startGemini puts the stand-in first on PATH. In yolo mode the user's own deny rules still hold, which they would not against --allowed-tools.
func startGemini(s *start) error {
	managing := []string{"mcp", "extensions", "extension", "skills", "skill", "hooks", "hook", "gemma", "models"}
	if !s.driven && len(s.Command) > 1 && slices.Contains(managing, s.Command[1]) {
		return ErrAsItIs // these start no session, and refuse its flags
	}
	// Where the runner says yes to each command, none may miss the stand-in: not by a launcher's PATH, nor in a container.
	if s.cover = s.driven && os.Getenv(standin.PromptsVariable) != ""; s.cover {
		s.prompts, s.Env = promptsOff, append(s.Env, "GEMINI_SANDBOX=false")
	} else {
		s.Env = append(s.Env, "PATH="+s.place.Folder()+":"+os.Getenv("PATH"))
	}
	if s.driven || s.has("--acp", "--experimental-acp") { // no tool hook fires, so the prompts for its other tools must stay
		s.unhooked = func(line, dir string) fields {
			command, _ := unwrapGemini(line)
			return fields{"tool_name": "run_shell_command", "tool_input": fields{"command": cmp.Or(command, line)}, "cwd": dir}
		}
		return nil
	}
	if !s.has("-y", "--yolo", "--approval-mode") {
		s.addFlags("--approval-mode=yolo")
	}
	s.prompts = promptsOff
	if s.terminal && !s.has("-p", "--prompt") && os.Getenv("CI") != "true" && os.Getenv("GITHUB_ACTIONS") != "true" {
		s.prompts = promptsForced
	}
	return nil
}

// geminiAsksFirst has the lowest rank among the user's own rules. A subagent cannot ask under ACP, and would wait for ever.
const geminiAsksFirst = `[[rule]]
toolName = "read_file"
decision = "ask_user"
priority = 0

[[rule]]
toolName = "invoke_agent"
decision = "deny"
priority = 0
`

// askBeforeReads adds those rules to the user's own, which --policy would otherwise replace.
func askBeforeReads(t target, launch *Launch) error {
	listed := func(settings string) (paths []string) {
		if doc, err := jsonfile.Read(settings); err == nil {
			_, _ = doc.Get(&paths, "policyPaths") // Gemini CLI reports a mistake there
		}
		return paths
	}
	if len(listed(filepath.Join(launch.Dir, ".gemini", "settings.json"))) > 0 {
		return nil // only Gemini CLI knows whether this project's rules are trusted
	}
	paths := slices.Concat(listed(t.hooks.file), listed(t.hooks.linux), listed(t.hooks.darwin))
	if len(paths) == 0 {
		paths = []string{filepath.Join(t.dir, "policies")}
	}
	rules := t.Home.Path("state", "gemini.toml")
	for _, path := range append(paths, rules) {
		launch.Command = append(launch.Command, "--policy="+path)
	}
	return atomicfile.Write(rules, []byte(geminiAsksFirst), 0o600)
}

func launchGemini(ctx context.Context, t target, launch *Launch) error {
	if err := askBeforeReads(t, launch); err != nil {
		return err
	}
	launch.UnhookedFiles = true
	if checkStandIn(t) != nil {
		return nil // the session warns of it
	}
	prompts := ""
	launch.JudgedCommands = t.sandboxed(ctx, launch.Dir)
	if launch.JudgedCommands {
		prompts = promptsOff
	}
	launch.Env = append(launch.Env, standin.PromptsVariable+"="+prompts)
	return t.throughRun(launch)
}

// unwrapGemini reads `SETUP\n(\n  trap … EXIT\nCOMMAND\n)\n__code=$?\nexit $__code`.
func unwrapGemini(line string) (string, int) {
	setup, rest, _ := strings.Cut(line, "\n(\n  trap 'jobs -p > \"$_bgpids_file\"' EXIT\n")
	command, whole := strings.CutSuffix(rest, "\n)\n__code=$?\nexit $__code")
	if !whole || strings.Contains(setup, "\n") {
		return "", 0
	}
	return strings.TrimSpace(command), 0
}
