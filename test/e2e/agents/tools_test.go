package agents_test

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/terminal-to-web/ttw/internal/testkit/agents"
	"github.com/terminal-to-web/ttw/policy"
	adapters "github.com/terminal-to-web/ttw/policy/agents"
)

// harmless lists, for each client, the tools that its adapter knows by name alone, and as TOOL.ARGUMENT the
// arguments that look like a place and that it passes over. None runs a command, or opens a file or a site,
// other than through further calls that the hook sees. docs/agents.md names the exception, write_stdin.
var harmless = map[string]string{
	"claude": `Agent ListAgents SendMessage TaskStop ReportFindings ScheduleWakeup CronCreate CronDelete CronList Skill
		WebSearch EnterWorktree ExitWorktree EnterWorktree.path`,
	"codex": `exec wait sleep clock__curr_time request_user_input_async send_message_to_user_async write_stdin
		list_agent_models list_agents list_agents.path_prefix spawn_agent wait_agent interrupt_agent followup_task send_message
		list_mcp_resources list_mcp_resource_templates read_mcp_resource read_mcp_resource.uri`,
	"gemini": `update_topic write_todos enter_plan_mode invoke_agent activate_skill google_web_search
		list_background_processes read_background_output`,
	"copilot": `read_bash stop_bash list_bash skill sql session_store_sql fetch_copilot_cli_documentation
		task read_agent write_agent list_agents create.file_text`,
	"opencode": `skill task task.command todowrite`,
}

var (
	aPlace = regexp.MustCompile(`(?i)path|file|dir$|folder|cwd|ur[il]|glob|include|command|cmd|patch`)
	// Codex declares the tools that its scripts may call in TypeScript, inside the description of exec.
	declaration = regexp.MustCompile(`(?s)declare const tools: \{ (\w+)\((.*?)\): Promise`)
	textMember  = regexp.MustCompile(`(?m)^ +(\w+)\??: (?:string|Array<string>)`)
)

// offered finds the tools in a request to the model, each with its arguments that hold text.
func offered(value any, found map[string][]string) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			offered(item, found)
		}
	case map[string]any:
		name, _ := value["name"].(string)
		description, isTool := value["description"].(string)
		if !isTool || name == "" || value["type"] == "namespace" {
			for _, member := range value {
				offered(member, found)
			}
			return
		}
		found[name] = textArguments(value)
		for _, tool := range declaration.FindAllStringSubmatch(description, -1) {
			found[tool[1]] = nil
			for _, member := range textMember.FindAllStringSubmatch(tool[2], -1) {
				found[tool[1]] = append(found[tool[1]], member[1])
			}
		}
	}
}

func textArguments(tool map[string]any) (names []string) {
	for _, key := range []string{"input_schema", "parameters", "parametersJsonSchema"} {
		schema, _ := tool[key].(map[string]any)
		properties, _ := schema["properties"].(map[string]any)
		for name, property := range properties {
			if kind := property.(map[string]any)["type"]; kind == nil || kind == "string" || kind == "array" {
				names = append(names, name)
			}
		}
	}
	return names
}

// probe is the request that a client's adapter makes of a call whose every argument holds a mark of its own.
func probe(t *testing.T, client, tool string, arguments []string) policy.Request {
	t.Helper()
	input := map[string]any{}
	payload := map[string]any{"cwd": "/project", "tool_name": tool, "tool_input": input}
	for _, name := range arguments {
		input[name] = "x://<" + name + ">"
	}
	const patch = "*** Begin Patch\n*** Delete File: <patchText>\n*** End Patch"
	switch client + " " + tool {
	case "codex exec_command": // Codex tells the hook of this tool in other words than the model
		payload["tool_name"], payload["cwd"], input["command"] = "Bash", input["workdir"], input["cmd"]
	case "codex apply_patch":
		input["command"] = patch
	case "opencode apply_patch":
		input["patchText"] = patch
	case "copilot apply_patch":
		payload["tool_input"] = patch
	}
	if client == "copilot" {
		payload["toolName"], payload["toolArgs"] = tool, payload["tool_input"]
	}
	text, _ := json.Marshal(payload)
	call, err := adapters.Parse(client, text, policy.Request{})
	if err != nil {
		t.Errorf("%s: %v", tool, err)
	}
	return call.Request
}

// wantEveryToolKnown fails for a new version of a client with each tool or path that would pass the guard unseen.
func wantEveryToolKnown(t *testing.T, client *agents.Client) {
	t.Helper()
	var request any
	if err := json.Unmarshal([]byte(client.Requests()[0]), &request); err != nil {
		t.Fatal(err)
	}
	tools, listed := map[string][]string{}, strings.Fields(harmless[client.Name])
	if offered(request, tools); tools[client.Shell("").Tool] == nil {
		t.Fatalf("the shell is not among the tools found: %v", tools)
	}
	for tool, arguments := range tools {
		req := probe(t, client.Name, tool, arguments)
		judged := fmt.Sprint(req.Command, req.Cwd)
		for _, action := range req.Actions {
			judged += fmt.Sprint(action.Path, action.URL, action.Includes)
		}
		if !strings.Contains(judged, "<") && !slices.Contains(listed, tool) {
			t.Errorf("the tool %s %v is neither judged nor listed as harmless", tool, arguments)
		}
		for _, name := range arguments {
			if aPlace.MatchString(name) && !strings.Contains(judged, "<"+name+">") && !slices.Contains(listed, tool+"."+name) {
				t.Errorf("%s.%s is neither judged nor listed as harmless", tool, name)
			}
		}
	}
}
