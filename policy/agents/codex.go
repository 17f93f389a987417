package agents

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/terminal-to-web/ttw/internal/jsonfile"
	"github.com/terminal-to-web/ttw/internal/tomlfile"
	"github.com/terminal-to-web/ttw/policy"
)

// Codex takes both allow and ask for a failed hook, so it is only ever told to block.
var codex = Agent{
	Name: "codex", Title: "Codex", Program: "codex", Folder: ".codex", MovedBy: "CODEX_HOME", TypesUnseen: true,
	Session: Session{
		Command: []string{"codex-acp"},
		Install: "Install its adapter with `npm install -g @agentclientprotocol/codex-acp`",
		Login:   "Run `codex login` in a terminal",
	},
	read: readCodex, block: blockPreToolUse, warn: systemMessage,
	result: codexResult, replace: blockWithResult, withhold: blockDecision, note: contextFor("UserPromptSubmit"),
	hooks: hookSettings{
		file: "hooks.json", linux: "/etc/codex/hooks.json",
		before: "PreToolUse", after: []string{"PostToolUse"}, prompt: "UserPromptSubmit", stop: "Stop", grouped: true,
		commandKey: "command", handler: object{"type": "command", "timeout": timeoutSeconds, "onFailure": "block"},
		waiting: object{"timeout": approvalSeconds}, looseJSON: "ignores", pin: pinCodex,
	},
	mcp: mcpSettings{file: codexConfig, registry: func(file string) registry { return codexRegistry(file) }},
	add: addCodex, remove: removeCodex, check: checkCodex, launch: launchCodex,
	shell: shellSettings{sign: "CODEX_THREAD_ID", cover: true, prepare: startCodex}, checkWrapper: checkStandIn, unprompted: codexUnprompted,
	project: projectSettings{files: []string{".codex/" + codexConfig}, own: codexConfig, hooksOff: codexHooksOff},
}

var codexTools = tools{
	"Bash":        shell(),
	"apply_patch": patch("command"),
	"view_image":  file(policy.OpRead, "path"),
}

func readCodex(req *policy.Request, payload fields) error {
	if err := readEnvelope(req, payload, "PreToolUse"); err != nil {
		return err
	}
	req.Workspace = cmp.Or(payload.text("workspace_cwd"), codexStartDir(payload.text("transcript_path")))
	return codexTools.read(req, payload.object("tool_input"))
}

// codexResult gets no exit status. Codex runs no hook for a failed MCP call, or for what a command prints while it still runs.
func codexResult(payload fields) result { return result{value: payload["tool_response"]} }

// codexStartDir finds the folder where the session started, in the first entry
// of its transcript. The payload's "cwd" is whichever one the model chose for this call.
func codexStartDir(transcript string) string {
	if info, err := os.Stat(transcript); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	f, err := os.Open(transcript)
	if err != nil {
		return ""
	}
	defer f.Close()
	var first struct {
		Payload struct{ Cwd string }
	}
	if json.NewDecoder(io.LimitReader(f, 1<<20)).Decode(&first) != nil {
		return ""
	}
	return first.Payload.Cwd
}

const codexConfig = "config.toml"

// codexSettings is the part of Codex's config that concerns us.
type codexSettings struct {
	Features struct{ Hooks *bool }
	Hooks    struct {
		State map[string]struct {
			Hash    string `toml:"trusted_hash"`
			Enabled *bool
		}
	}
	Servers map[string]*server `toml:"mcp_servers"`
}

func pinCodex(dir string) ([]string, error) {
	return shared(filepath.Join(dir, "requirements.toml"), func(path string) ([]string, error) {
		return editTOML(path, func(f *tomlfile.File) { f.Set([]string{"features"}, "hooks", true) })
	})
}

// codexKey is where Codex's config holds the hash of the hook at a place. Without that hash, it skips the hook and says nothing.
// The place hooks.PreToolUse.G.hooks.H becomes FILE:pre_tool_use:G:H, and that of a group ends with G.
func codexKey(t target, place []string) string {
	dir := t.dir
	if resolved, err := filepath.EvalSymlinks(dir); err == nil && t.Getenv(t.MovedBy) != "" {
		dir = resolved // Codex resolves CODEX_HOME, but not its default
	}
	parts := []string{filepath.Join(dir, filepath.Base(t.hooks.file)), snakeCase(place[1])}
	position := slices.DeleteFunc(slices.Clone(place[2:]), func(step string) bool { return step == "hooks" })
	return strings.Join(append(parts, position...), ":")
}

func snakeCase(name string) string {
	return strings.ToLower(regexp.MustCompile(`\B[A-Z]`).ReplaceAllString(name, "_$0"))
}

// codexTrust returns the hashes of our installed hooks, by their keys. It asks the Codex on
// PATH, since versions may differ, and otherwise works them out as Codex 0.177 does.
func codexTrust(t target) (map[string]string, error) {
	entries, err := t.entries()
	if err != nil {
		return nil, err
	}
	doc, err := jsonfile.Read(t.hooks.file)
	if err != nil {
		return nil, err
	}
	listed, hashes := listedInScratchHome(t), map[string]string{}
	for _, e := range entries {
		handler, identity := maps.Clone(e.handler), maps.Clone(e.item)
		handler["async"] = false
		identity["event_name"], identity["hooks"] = snakeCase(e.event), []any{handler}
		hash := fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(compact(identity))))
		for _, hook := range listed {
			if strings.EqualFold(hook.EventName, e.event) && hook.Command == e.command {
				hash = hook.CurrentHash
			}
		}
		for _, place := range t.ours(doc, e.event) {
			hashes[codexKey(t, place)] = hash
		}
	}
	return hashes, nil
}

func addCodex(t target) ([]string, error) {
	if t.Managed(t.Name) != "" { // a managed hook needs no trust
		return removeCodex(t)
	}
	changed, err := t.addHooks()
	if err != nil {
		return changed, err
	}
	hashes, err := codexTrust(t)
	if err != nil {
		return changed, err
	}
	trusted, err := editTOML(t.mcp.file, func(f *tomlfile.File) {
		for _, key := range slices.Sorted(maps.Keys(hashes)) {
			f.Set([]string{"hooks", "state", key}, "trusted_hash", hashes[key])
		}
	})
	if err != nil {
		return changed, fmt.Errorf("the hook is written, but Codex will skip it until it is trusted: %w", err)
	}
	return append(changed, trusted...), nil
}

// removeCodex also drops the hooks' trust. The user's later hooks have moved up, and their trust moves with them.
func removeCodex(t target) ([]string, error) {
	changed, removed, err := t.removeHooks()
	if err != nil || len(changed) == 0 {
		return changed, err
	}
	forgotten, err := editTOML(t.mcp.file, func(f *tomlfile.File) {
		for _, place := range removed {
			f.Remove([]string{"hooks", "state", codexKey(t, slices.Concat(place, []string{"hooks", "0"})[:5])})
			siblings := codexKey(t, place[:len(place)-1]) + ":"
			gone, _ := strconv.Atoi(place[len(place)-1])
			f.Rename([]string{"hooks", "state"}, func(key string) string {
				rest, ok := strings.CutPrefix(key, siblings)
				index, _, _ := strings.Cut(rest, ":")
				if n, _ := strconv.Atoi(index); ok && n > gone {
					return siblings + strconv.Itoa(n-1) + rest[len(index):]
				}
				return key
			})
		}
	})
	return append(changed, forgotten...), err
}

func checkCodex(t target) error {
	if err := t.checkHooks(); err != nil {
		return err
	}
	if saved, err := os.ReadFile(t.hooks.file); err == nil && !json.Valid(saved) {
		return fmt.Errorf("%s starts with a byte order mark, so Codex ignores it: save it as plain UTF-8", t.hooks.file)
	}
	var settings codexSettings
	if _, err := tomlfile.Read(t.mcp.file, &settings); err != nil {
		return err
	}
	hashes, err := codexTrust(t)
	for key, hash := range hashes {
		switch state := settings.Hooks.State[key]; {
		case state.Enabled != nil && !*state.Enabled:
			return fmt.Errorf("the ttw hook is switched off under hooks.state in %s: remove its `enabled = false`", t.mcp.file)
		case state.Hash != hash:
			return fmt.Errorf("the ttw hook is not trusted in %s, so Codex skips it: %s", t.mcp.file, t.reinstall())
		}
	}
	return err
}

func codexHooksOff(path string) string {
	var settings codexSettings
	if _, err := tomlfile.Read(path, &settings); err == nil && settings.Features.Hooks != nil && !*settings.Features.Hooks {
		return "features.hooks"
	}
	return ""
}

// startCodex switches off Codex's own sandbox, in which ours cannot start, and its snapshot of the shell, which hides a command's text.
func startCodex(s *start) error {
	s.prompts = promptsOff
	if s.driven {
		return nil // launchCodex has done it
	}
	if s.has("--remote", "--cloud") {
		return errors.New("with --remote or --cloud its commands do not run here: start it without `ttw-guard run`")
	}
	if s.has("--ignore-user-config") || slices.Contains(flagValues(s.Command, "--disable"), "hooks") {
		return errors.New("those flags would switch off the guard's hooks: leave them out")
	}
	modes := slices.Concat(flagValues(s.Command, "-s"), flagValues(s.Command, "--sandbox"))
	if s.has("--full-auto") || slices.Contains(modes, "read-only") || slices.Contains(modes, "workspace-write") {
		return errors.New("ttw's sandbox cannot start inside Codex's own: leave out the flag that picks one, or start it without `ttw-guard run`")
	}
	if !s.has("--no-daemon") { // a shared server would run the commands
		s.addFlags("--no-daemon")
	}
	s.addFlags("-c", `sandbox_mode="danger-full-access"`, "--disable", "shell_snapshot", "--enable", "hooks")
	return nil
}

// codexUnprompted leaves an MCP call to Codex's own prompt, where it has one.
func codexUnprompted(req *policy.Request, payload fields) bool {
	return changesOrReaches(req, payload.text("permission_mode") == "bypassPermissions")
}

// launchCodex puts the hooks in the session's own config, which outranks a project's.
func launchCodex(ctx context.Context, t target, launch *Launch) error {
	// By itself Codex waits one second for an MCP server, and then begins the turn without its tools.
	config := object{"mcp_optional_startup_grace_ms": 20_000}
	if theirs := t.Getenv("CODEX_CONFIG"); theirs != "" && (json.Unmarshal([]byte(theirs), &config) != nil || config == nil) {
		return errors.New("CODEX_CONFIG is not a JSON object: correct or unset it")
	}
	hooks, err := t.sessionHooks()
	if err != nil {
		return err
	}
	ask := *launch
	ask.Command = slices.Concat(launch.Command, []string{"cli", "app-server", "-c", "features.hooks=true", "-c", "hooks=" + tomlfile.Inline(hooks)})
	listed, err := listCodexHooks(ctx, ask)
	if err != nil {
		return err
	}
	// Codex would run both an installed hook and the session's, so the installed one is preferred.
	trusted, found := object{}, map[string]bool{}
	for _, source := range []string{"system", "user", "sessionFlags"} {
		for _, hook := range listed {
			event := strings.ToUpper(hook.EventName[:1]) + hook.EventName[1:]
			ours := strings.Contains(hook.Command, marker) && (source == "system" || strings.Contains(compact(hooks[event]), compact(hook.Command)))
			if hook.Source != source || !ours || found[event] || cmp.Or(hook.Matcher, "*") != "*" {
				continue
			}
			found[event] = true
			trusted[hook.Key] = object{"trusted_hash": hook.CurrentHash, "enabled": true}
			if source == "sessionFlags" {
				config["hooks."+event] = hooks[event]
			}
		}
	}
	if !found[t.hooks.before] {
		return errors.New("it does not list the hook")
	}
	config["hooks.state"], config["features.hooks"] = trusted, true
	sandboxed := t.sandboxed(ctx, launch.Dir)
	if sandboxed {
		config["features.shell_snapshot"] = false
		launch.Env = append(launch.Env, "INITIAL_AGENT_MODE=agent-full-access")
	}
	// By default the adapter puts prompts to a model instead of the person, and
	// drops our MCP server when the user's config has one of that name.
	launch.Env = slices.Concat([]string{"INITIAL_AGENT_MODE=workspace-write"}, launch.Env,
		[]string{"CODEX_CONFIG=" + compact(config), "DISABLE_MCP_CONFIG_FILTERING=true"})
	if sandboxed {
		return t.throughRun(launch)
	}
	return nil
}

// codexHook is a hook as Codex lists it.
type codexHook struct{ Key, EventName, Matcher, Command, Source, CurrentHash string }

// listedInScratchHome shows Codex our hooks in a throwaway home, which leaves the user's own alone. It returns nil on any failure.
func listedInScratchHome(t target) []codexHook {
	program := t.onPath(t.Program)
	hooks, err := t.sessionHooks()
	if program == "" || err != nil {
		return nil
	}
	dir, err := os.MkdirTemp("", "ttw-codex")
	if err != nil {
		return nil
	}
	defer os.RemoveAll(dir)
	const offline = "check_for_update_on_startup = false\nanalytics.enabled = false\nfeatures.plugins = false\nfeatures.apps = false\n"
	if os.WriteFile(filepath.Join(dir, codexConfig), []byte(offline+"hooks = "+tomlfile.Inline(hooks)), 0o600) != nil {
		return nil
	}
	ask := Launch{Command: []string{program, "app-server"}, Dir: dir, Env: []string{"CODEX_HOME=" + dir}}
	for _, name := range []string{"PATH", "HOME", "SystemRoot"} {
		ask.Env = append(ask.Env, name+"="+t.Getenv(name))
	}
	ctx, cancel := context.WithTimeout(context.Background(), 20*time.Second)
	defer cancel()
	listed, _ := listCodexHooks(ctx, ask)
	return listed
}

// listCodexHooks asks Codex's app server, whose dialect is not quite JSON-RPC 2.0.
func listCodexHooks(ctx context.Context, server Launch) (hooks []codexHook, err error) {
	var stderr strings.Builder
	cmd := exec.CommandContext(ctx, server.Command[0], server.Command[1:]...)
	cmd.Dir, cmd.Env, cmd.Stderr, cmd.WaitDelay = server.Dir, server.Env, &stderr, time.Second
	stdin, inErr := cmd.StdinPipe()
	stdout, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr, cmd.Start()); err != nil {
		return nil, err
	}
	defer context.AfterFunc(ctx, func() { _ = stdout.Close() })() // a child of the launcher may hold the pipe
	fmt.Fprintf(stdin, "%s\n%s\n%s\n",
		`{"id":1,"method":"initialize","params":{"clientInfo":{"name":"ttw","version":"1"}}}`,
		`{"method":"initialized"}`,
		compact(object{"id": 2, "method": "hooks/list", "params": object{"cwds": []string{server.Dir}}}))
	var reply struct {
		ID     int
		Result struct{ Data []struct{ Hooks []codexHook } }
	}
	for replies := json.NewDecoder(stdout); reply.ID != 2 && err == nil; {
		err = replies.Decode(&reply)
	}
	_, _ = stdin.Close(), cmd.Wait() // the reply is what counts
	if err != nil {
		return nil, fmt.Errorf("%w: %s", err, strings.TrimSpace(stderr.String()))
	}
	for _, folder := range reply.Result.Data {
		hooks = append(hooks, folder.Hooks...)
	}
	return slices.DeleteFunc(hooks, func(hook codexHook) bool { return hook.EventName == "" }), nil
}

func editTOML(path string, change func(*tomlfile.File)) ([]string, error) {
	before, after, err := tomlfile.Edit(path, change)
	if err != nil {
		return nil, untouched(err)
	}
	return save(path, before, after)
}

// codexRegistry is the path of Codex's config.
type codexRegistry string

var codexServerTable = []string{"mcp_servers", serverName}

func (r codexRegistry) get() (*server, error) {
	var settings codexSettings
	_, err := tomlfile.Read(string(r), &settings)
	return settings.Servers[serverName], err
}

func (r codexRegistry) set(m server) ([]string, error) {
	old, err := r.get()
	if err != nil {
		return nil, err
	}
	return editTOML(string(r), func(f *tomlfile.File) {
		// A new key goes to the top of its table, so these come out in the reverse order.
		if old == nil {
			// Codex passes a server next to none of its environment.
			f.Set(codexServerTable, "env_vars", []string{
				"TTW_PERMISSION_MODE", "TTW_WORKSPACE", "TTW_SESSION",
				"DISPLAY", "WAYLAND_DISPLAY", "XAUTHORITY", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME",
			})
			// The runner asks for itself, and a person may take minutes to answer it.
			f.Set(codexServerTable, "default_tools_approval_mode", "approve")
			f.Set(codexServerTable, "tool_timeout_sec", 600)
		}
		f.Set(codexServerTable, "args", m.Args)
		f.Set(codexServerTable, "command", m.Command)
	})
}

func (r codexRegistry) remove() ([]string, error) {
	return editTOML(string(r), func(f *tomlfile.File) { f.Remove(codexServerTable) })
}
