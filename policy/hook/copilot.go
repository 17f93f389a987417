package hook

import "github.com/terminal-to-web/ttw/policy"

var copilot = adapter{name: "copilot", read: readCopilot, block: blockCopilot}

var copilotTools = tools{
	"bash":       shell(),
	"powershell": powershell,
	"view":       file(policy.OpRead, "path"),
	"create":     file(policy.OpWrite, "path"),
	"edit":       file(policy.OpWrite, "path"),
	"glob":       glob("path"),
	"grep":       search("path", "glob"),
	"web_fetch":  fetch,
}

func readCopilot(req *policy.Request, payload fields) error {
	if err := readEnvelope(req, payload, "preToolUse", "PreToolUse"); err != nil {
		return err
	}
	// Under the event name PreToolUse, Copilot CLI uses Claude Code's names for fields and tools.
	if payload["toolName"] == nil {
		return claudeTools.read(req, payload.object("tool_input"))
	}
	return copilotTools.read(req, payload.object("toolArgs"))
}

func blockCopilot(message string) any {
	return fields{"permissionDecision": "deny", "permissionDecisionReason": message}
}
