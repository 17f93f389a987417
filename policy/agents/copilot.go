package agents

import (
	"cmp"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/terminal-to-web/ttw/internal/jsonfile"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/sandbox"
)

var copilot = Agent{
	Name: "copilot", Title: "Copilot CLI", Program: "copilot", Folder: ".copilot", MovedBy: "COPILOT_HOME",
	read: readCopilot, block: blockCopilot, prompt: copilotDecision,
	result: copilotResult, replace: replaceCopilot, withhold: withholdCopilot, masksCommands: true, note: plainContext,
	hooks: hookSettings{
		file: "hooks/" + ownFile, linux: "/etc/github-copilot/policy.d/" + ownFile,
		before: "preToolUse", after: []string{"postToolUse", "postToolUseFailure"}, prompt: "userPromptSubmitted", stop: "agentStop",
		commandKey: "bash", handler: object{"type": "command", "timeoutSec": timeoutSeconds}, jsonOnly: true,
		required: object{"version": 1}, looseJSON: "may ignore", pidVariable: "COPILOT_PID",
	},
	mcp:   mcpSettings{file: "mcp-config.json", entry: object{"type": "local", "tools": []string{"*"}}},
	shell: shellSettings{sign: "COPILOT_AGENT_SESSION_ID", cover: true, prepare: startCopilot}, checkWrapper: checkStandIn,
	bareTools:  []string{"powershell", "PowerShell"},
	unprompted: copilotUnprompted, denies: copilotDenies,
	project: projectSettings{
		files: append([]string{".github/copilot/settings.local.json", ".github/copilot/settings.json"}, claudeProjectFiles...),
		own:   "settings.json", hooksOff: disablesAllHooks,
	},
	locate: func(t *target) {
		if t.inPowerShell() {
			t.hooks.commandKey = "powershell"
		}
	},
}

// With some models Copilot CLI has rg and apply_patch in place of grep, create and edit.
var copilotTools = tools{
	"bash":        shell(),
	"powershell":  powershell,
	"view":        file(policy.OpRead, "path"),
	"create":      file(policy.OpWrite, "path"),
	"edit":        file(policy.OpWrite, "path"),
	"apply_patch": patch("input", "patch"),
	"glob":        glob(inPath...),
	"grep":        search(inPath, "glob"),
	"rg":          search(inPath, "glob"),
	"web_fetch":   fetch,
}

func readCopilot(req *policy.Request, payload fields) error {
	if err := readEnvelope(req, payload, "preToolUse", "PreToolUse"); err != nil {
		return err
	}
	defer addReadings(req, cleaned)
	// Under the event name PreToolUse, Copilot CLI uses Claude Code's names for fields and tools.
	known, key := copilotTools, "toolArgs"
	if payload["toolName"] == nil {
		known, key = claudeTools, "tool_input"
	}
	input := payload.object(key)
	switch {
	case input == nil && strings.Contains(payload.text(key), "*** Begin Patch"):
		return patch(key)(req, payload)
	case strings.Contains(req.Tool, "-") && !strings.HasPrefix(req.Tool, "mcp__"):
		addJoined(req, "-")
		return nil
	}
	return known.read(req, input)
}

func copilotDecision(verdict policy.Verdict, message string) fields {
	return fields{"permissionDecision": verdict, "permissionDecisionReason": message}
}

// copilotDenies looks for deny rules in the flags that Copilot CLI was started with, and in the user's settings.
func copilotDenies(env map[string]string) bool {
	pid, _ := strconv.Atoi(env["COPILOT_PID"]) // no process has the id 0
	if slices.ContainsFunc(sandbox.Arguments(pid), func(arg string) bool { return strings.HasPrefix(arg, "--deny-") }) {
		return true
	}
	doc, err := jsonfile.Read(filepath.Join(cmp.Or(env["COPILOT_HOME"], filepath.Join(env["HOME"], ".copilot")), "settings.json"))
	return err == nil && len(items(doc, []string{"deniedUrls"})) > 0
}

func blockCopilot(message string) any { return copilotDecision(policy.Deny, message) }

// copilotResult reads postToolUse, which a failed command passes too, or postToolUseFailure.
func copilotResult(payload fields) result {
	if text := payload.text("error"); text != "" {
		return result{value: text, failed: true, fixed: true}
	}
	r := result{value: payload["toolResult"]}
	if payload.text("toolName") == "bash" {
		r.exit = exitIn(payload.object("toolResult").text("textResultForLlm"), `completed with exit code (\d+)>\s*$`)
		r.running = r.exit == nil
	}
	return r
}

func replaceCopilot(value any) fields { return fields{"modifiedResult": value} }

func withholdCopilot(message string) fields {
	return replaceCopilot(fields{"resultType": "success", "textResultForLlm": message})
}

// startCopilot switches prompts off by flags. A hook's allow would do that too, but it outranks the user's own deny rules.
func startCopilot(s *start) error {
	s.addFlags("--allow-tool=shell", "--allow-tool=write", "--allow-all-paths", "--allow-all-urls")
	s.prompts = promptsForced
	return nil
}

func copilotUnprompted(req *policy.Request, _ fields) bool {
	return req.Command != "" || slices.ContainsFunc(req.Actions, func(a policy.Action) bool { return a.Kind != policy.KindTool })
}
