package hook

import (
	"cmp"
	"errors"
	"strings"

	"github.com/terminal-to-web/ttw/policy"
)

// Gemini CLI hangs or exits on an ask when it has no terminal, so it is only ever told to block.
var gemini = adapter{name: "gemini", read: readGemini, block: denyWithReason, warn: systemMessage}

var geminiTools = tools{
	"run_shell_command":   shell("dir_path", "directory"),
	"read_file":           geminiFile(policy.OpRead),
	"read_many_files":     geminiReadMany,
	"write_file":          geminiFile(policy.OpWrite),
	"replace":             geminiFile(policy.OpWrite),
	"list_directory":      listing("dir_path", "path"),
	"glob":                glob("dir_path"),
	"grep_search":         search("dir_path", "include_pattern", "include"),
	"search_file_content": search("dir_path", "include_pattern", "include"),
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
	return geminiTools.read(req, payload.object("tool_input"))
}

func geminiFile(op string) tool { return file(op, "file_path", "absolute_path") }

func geminiReadMany(req *policy.Request, input fields) error {
	patterns := append(input.list("include"), input.list("paths")...)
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
