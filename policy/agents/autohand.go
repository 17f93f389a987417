package agents

import (
	"strings"

	"github.com/terminal-to-web/ttw/internal/jsonfile"
	"github.com/terminal-to-web/ttw/policy"
)

var autohand = Agent{
	Name: "autohand", Title: "Autohand", Program: "autohand", Folder: ".autohand", MovedBy: "AUTOHAND_HOME",
	Session: Session{
		Command: []string{"autohand", "--acp"}, Unhooked: "is not known to fire",
		Install: "Install it with `npm install -g autohand-cli`",
		Login:   "Run `autohand` in a terminal and sign in",
	},
	read: readAutohand, block: denyWithReason,
	hooks: hookSettings{
		file: "config.json", before: "pre-tool", oneList: "hooks",
		commandKey: "command", handler: object{"event": "pre-tool", "timeout": timeoutSeconds * 1000},
		off: offSwitch{[]string{"hooks", "enabled"}, false}, looseJSON: "may ignore",
		rivals: []string{"config.toml", "config.yaml", "config.yml"},
	},
	mcp: mcpSettings{
		file: "config.json", list: []string{"mcp", "servers"},
		entry: object{"name": serverName, "transport": "stdio", "stdioFraming": "newline"},
	},
	add: addAutohand,
}

var autohandTools = tools{
	"run_command":      autohandShell,
	"shell":            autohandShell,
	"custom_command":   autohandShell,
	"read_file":        file(policy.OpRead, "path"),
	"write_file":       file(policy.OpWrite, "path"),
	"append_file":      file(policy.OpWrite, "path"),
	"search_replace":   file(policy.OpWrite, "path"),
	"apply_patch":      file(policy.OpWrite, "path"),
	"delete_path":      file(policy.OpDelete, "path"),
	"notebook_edit":    file(policy.OpWrite, "path"),
	"format_file":      file(policy.OpWrite, "path"),
	"create_directory": file(policy.OpWrite, "path"),
	"copy_path":        transfer(false),
	"rename_path":      transfer(true),
	"fff_grep":         search(inPath),
	"list_tree":        glob("path"),
	"fetch_url":        fetch,
}

func readAutohand(req *policy.Request, payload fields) error {
	if err := readEnvelope(req, payload, "pre-tool"); err != nil {
		return err
	}
	return autohandTools.read(req, payload.object("tool_input"))
}

// autohandShell joins the arguments as Autohand does: with spaces and no quoting, for a shell to read.
func autohandShell(req *policy.Request, input fields) error {
	if err := shell("directory")(req, input); err != nil {
		return err
	}
	req.Command = strings.Join(append([]string{req.Command}, input.list("args")...), " ")
	return nil
}

// addAutohand also switches hooks on, unless the user has said either way.
func addAutohand(t target) ([]string, error) {
	changed, err := t.addHooks()
	if err != nil || len(changed) == 0 {
		return changed, err
	}
	_, err = editJSON(t.hooks.file, func(doc *jsonfile.Document) error { return setMissing(doc, object{"enabled": true}, "hooks") })
	return changed, err
}
