package agent

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
)

// maxLine is the size limit of one line of Claude's output, which may hold an image.
const maxLine = 64 << 20

// claudeLine has the fields that we use of all the kinds of line.
type claudeLine struct {
	Type    string `json:"type"`
	Subtype string `json:"subtype"`
	Session string `json:"session_id"`
	Model   string `json:"model"`
	Parent  string `json:"parent_tool_use_id"` // set in a subagent

	Event struct {
		Delta struct {
			Text string `json:"text"`
		} `json:"delta"`
	} `json:"event"`
	Abandoned *struct{} `json:"abandoned_blocks"`

	Message struct {
		Content claudeContent `json:"content"`
		Usage   struct {
			Input   int `json:"input_tokens"`
			Created int `json:"cache_creation_input_tokens"`
			Read    int `json:"cache_read_input_tokens"`
		} `json:"usage"`
	} `json:"message"`
	Error string `json:"error"` // the message is an API error's text

	ResultMeta []struct {
		ID        string `json:"id"`
		RefusedBy string `json:"refused_by"`
	} `json:"tool_result_meta"`

	Output claudeOutput `json:"tool_use_result"`

	RequestID string        `json:"request_id"`
	Request   claudeRequest `json:"request"`

	Response struct {
		Response struct {
			Account claudeAccount `json:"account"`
		} `json:"response"`
	} `json:"response"`

	Attempt     int        `json:"attempt"`
	MaxRetries  int        `json:"max_retries"`
	ErrorStatus int        `json:"error_status"`
	Tasks       []struct{} `json:"tasks"`

	IsError    bool     `json:"is_error"`
	Result     string   `json:"result"`
	Errors     []string `json:"errors"`
	ModelUsage map[string]struct {
		Window int `json:"contextWindow"`
	} `json:"modelUsage"`
}

type claudeAccount struct {
	Token    string `json:"tokenSource"`
	Key      string `json:"apiKeySource"`
	Provider string `json:"apiProvider"`
}

type claudeRequest struct {
	Subtype    string          `json:"subtype"`
	ToolName   string          `json:"tool_name"`
	ToolUseID  string          `json:"tool_use_id"`
	Input      json.RawMessage `json:"input"`
	Reason     string          `json:"decision_reason"`
	ReasonType string          `json:"decision_reason_type"`
}

type claudeBlock struct {
	Type      string          `json:"type"`
	Text      string          `json:"text"`
	ID        string          `json:"id"`
	Name      string          `json:"name"`
	Input     json.RawMessage `json:"input"`
	ToolUseID string          `json:"tool_use_id"`
	IsError   bool            `json:"is_error"`
	Content   claudeContent   `json:"content"`
}

// claudeContent is a list of blocks, which may be written as one string.
type claudeContent []claudeBlock

func (c *claudeContent) UnmarshalJSON(data []byte) error {
	var text string
	if json.Unmarshal(data, &text) == nil {
		*c = claudeContent{{Type: "text", Text: text}}
		return nil
	}
	return json.Unmarshal(data, (*[]claudeBlock)(c))
}

func (c claudeContent) text() string {
	var texts []string
	for _, block := range c {
		if block.Type == "text" {
			texts = append(texts, block.Text)
		}
	}
	return strings.Join(texts, "\n")
}

// claudeStream is what the reader remembers between lines.
type claudeStream struct {
	greeted  bool
	streamed bool            // the current block's text came in deltas
	apiError string          // the kind of the turn's API error
	tokens   int             // the size of the latest request to the model
	calls    map[string]Call // that have not ended
}

func (c *claude) read() {
	defer close(c.ended)
	defer c.withdrawAll()
	lines := bufio.NewScanner(c.stdout)
	lines.Buffer(nil, maxLine)
	for lines.Scan() {
		c.handle(lines.Bytes())
	}
}

func (c *claude) withdrawAll() {
	for id := range c.prompts.Range {
		c.withdraw(id)
	}
}

func (c *claude) handle(data []byte) {
	var line claudeLine
	// A field of another type, in a kind of line that we do not know, spoils only that field.
	_ = json.Unmarshal(data, &line)
	switch line.Type {
	case "system":
		c.onSystem(line)
	case "stream_event":
		// An answer that Claude asks for again without streaming has no api_retry.
		if line.Parent == "" && line.Abandoned != nil && c.stream.streamed {
			c.stream.streamed = false
			c.turns.Retrying(retrying(0, ""))
		}
		if line.Parent == "" && line.Event.Delta.Text != "" {
			c.stream.streamed = true
			c.host.Text(line.Event.Delta.Text)
		}
	case "assistant":
		c.onAssistant(line)
	case "user":
		c.onToolResults(line)
	case "result":
		c.onResult(line)
	case "conversation_reset":
		c.host.Cleared()
	case "control_request":
		c.answer(line.RequestID, line.Request)
	case "control_cancel_request":
		c.withdraw(line.RequestID)
	case "control_response":
		if !c.stream.greeted {
			c.stream.greeted = true
			c.loggedOut = line.Response.Response.Account == claudeAccount{Token: "none", Provider: "firstParty"}
			close(c.ready)
		}
	}
}

func (c *claude) onSystem(line claudeLine) {
	switch line.Subtype {
	case "init": // begins every turn
		if t := c.begin(); t != nil {
			c.turns.TurnBegan(t)
		}
		c.host.Status(Status{Conversation: line.Session, Model: line.Model})
	case "api_retry":
		if line.Parent == "" {
			c.stream.streamed = false
			c.turns.Retrying(retrying(line.ErrorStatus, fmt.Sprint(line.Attempt, "/", line.MaxRetries)))
		}
	case "background_tasks_changed":
		c.turns.Background(len(line.Tasks))
	case "compact_boundary":
		if line.Parent == "" {
			c.host.Notice("The agent has replaced the turns above with a summary, to make room.")
		}
	case "hook_response":
		c.host.HookRan()
	}
}

func (c *claude) onAssistant(line claudeLine) {
	if line.Error != "" {
		c.stream.apiError = line.Error // the result repeats the text
		return
	}
	if usage := line.Message.Usage; line.Parent == "" {
		c.stream.tokens = usage.Input + usage.Created + usage.Read
	}
	for _, block := range line.Message.Content {
		switch {
		case block.Type == "tool_use":
			c.onToolUse(claudeCall(block.ID, block.Name, block.Input))
		case block.Type == "text" && line.Parent == "":
			if !c.stream.streamed {
				c.host.Text(block.Text)
			}
			c.stream.streamed = false
			c.host.TextEnded()
		}
	}
}

func (c *claude) onToolUse(call Call) {
	if c.stream.calls == nil {
		c.stream.calls = map[string]Call{}
	}
	c.stream.calls[call.ID] = call
	if call.Plan {
		c.host.Text(inputOf(call).Plan)
		c.host.TextEnded()
	}
	if !hasNoRow(call.Name) {
		c.host.ToolStarted(call)
	}
}

func (c *claude) onToolResults(line claudeLine) {
	for _, block := range line.Message.Content {
		if block.Type != "tool_result" {
			continue
		}
		call := c.stream.calls[block.ToolUseID]
		delete(c.stream.calls, call.ID)
		result := Result{Output: block.Content.text(), Failed: block.IsError}
		for _, meta := range line.ResultMeta {
			result.Blocked = result.Blocked || meta.ID == call.ID && meta.RefusedBy == "hook"
		}
		c.onToolResult(call, result, line)
	}
}

func (c *claude) onToolResult(call Call, result Result, line claudeLine) {
	switch {
	case hasNoRow(call.Name) && result.Blocked: // nothing else will show it
		c.host.ToolStarted(Call{ID: call.ID, Name: strings.TrimPrefix(call.Name, "mcp__"+serverName+"__")})
	case hasNoRow(call.Name):
		if !result.Failed && line.Parent == "" {
			c.host.Todos(func(todos []Todo) []Todo { return changeTodos(todos, call, line.Output) })
		}
		return
	case result.Failed:
	case call.Plan:
		result.Output = "" // it repeats the plan
	case line.Output.Original != nil || line.Output.Type == "create":
		result.Edits = editsTo(line.Output.Original, call)
	}
	c.host.ToolEnded(call.ID, result)
}

func (c *claude) onResult(line claudeLine) {
	window := 0
	for _, usage := range line.ModelUsage {
		window = max(window, usage.Window)
	}
	if window > 0 {
		c.host.Status(Status{ContextPercent: 100 * c.stream.tokens / window})
	}
	var err error
	switch detail := cmp.Or(line.Result, strings.Join(line.Errors, "; "), line.Subtype); {
	case c.stream.apiError == "authentication_failed":
		err = c.spec.loggedOut(detail)
	case line.IsError:
		err = fmt.Errorf("%s could not finish: %s", c.spec.Title, detail)
	}
	c.stream.apiError, c.stream.streamed = "", false
	c.withdrawAll()
	c.finish(err)
}
