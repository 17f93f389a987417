package agents

import (
	"cmp"
	"strings"

	"github.com/terminal-to-web/ttw/policy"
)

var cursor = Agent{
	Name: "cursor", Title: "Cursor", Program: "cursor-agent", Folder: ".cursor",
	read: readCursor, block: blockCursor,
	hooks: hookSettings{
		file: "hooks.json", before: "preToolUse",
		// Not failClosed, which may reject the silence that means "no opinion". The command fails closed by itself.
		commandKey: "command", handler: object{"timeout": timeoutSeconds},
		required: object{"version": 1}, looseJSON: "may ignore",
	},
	mcp: mcpSettings{file: "mcp.json"},
}

var cursorTools = tools{
	"Shell":      shell("working_directory", "cwd"),
	"Read":       file(policy.OpRead, "file_path", "path"),
	"Write":      file(policy.OpWrite, "file_path", "path"),
	"Edit":       file(policy.OpWrite, "file_path", "path"),
	"StrReplace": file(policy.OpWrite, "file_path", "path"),
	"Delete":     file(policy.OpDelete, "file_path", "path"),
	"Grep":       search(inPath, "glob"),
	"WebFetch":   fetch,

	// Events of their own, whose payload is the input.
	"beforeShellExecution": shell(),
	"beforeReadFile":       file(policy.OpRead, "file_path"),
}

func readCursor(req *policy.Request, payload fields) error {
	// Cursor starts a user's hook in its settings folder, which says nothing about the call.
	if roots := payload.list("workspace_roots"); len(roots) > 0 {
		req.Workspace, req.Cwd = roots[0], roots[0]
	}
	if event := payload.text("hook_event_name"); strings.HasPrefix(event, "before") && cursorTools[event] != nil {
		req.Tool, req.Session = event, payload.text("conversation_id")
		req.Cwd = cmp.Or(payload.text("cwd"), req.Cwd)
		return cursorTools.read(req, payload)
	}
	if err := readEnvelope(req, payload, "preToolUse", "PreToolUse", "beforeMCPExecution"); err != nil {
		return err
	}
	if name, ok := strings.CutPrefix(req.Tool, "MCP:"); ok || payload.text("hook_event_name") == "beforeMCPExecution" {
		addTool(req, payload.text("mcp_server_name"), name)
		return nil
	}
	return cursorTools.read(req, payload.object("tool_input"))
}

func blockCursor(message string) any {
	return fields{"permission": "deny", "user_message": message, "agent_message": message}
}
