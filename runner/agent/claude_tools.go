package agent

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// maxEdited is the size of the largest file that is read, to show an edit in its place.
const maxEdited = 2 << 20

// claudeInput has the arguments of those of Claude's tools that are shown as more than a line.
type claudeInput struct {
	Path       string `json:"file_path"`
	Old        string `json:"old_string"`
	New        string `json:"new_string"`
	ReplaceAll bool   `json:"replace_all"`
	Content    string `json:"content"`

	Plan      string     `json:"plan"`
	Questions []Question `json:"questions"`

	Todos   []struct{ Content, Status string } `json:"todos"`
	TaskID  string                             `json:"taskId"`
	Subject string                             `json:"subject"`
	Status  string                             `json:"status"`
}

// claudeOutput is what such a tool reports beside its text.
type claudeOutput struct {
	Type     string  `json:"type"`
	Original *string `json:"originalFile"`
	Task     struct {
		ID string `json:"id"`
	} `json:"task"`
}

func inputOf(call Call) (in claudeInput) {
	_ = json.Unmarshal(call.Input, &in) // Claude refuses a call whose arguments do not fit
	return in
}

func claudeCall(id, name string, input json.RawMessage) Call {
	call := Call{ID: id, Name: name, Summary: summarize(input), Input: input}
	switch in := inputOf(call); {
	case name == "ExitPlanMode":
		call.Summary, call.Plan = "", true
	case name == "Edit" && !in.ReplaceAll && !isPlanFile(in.Path):
		call.Edits = []Edit{{Path: in.Path, Old: in.Old, New: in.New, Excerpt: true}}
	case name == "Write" && !isPlanFile(in.Path):
		call.Edits = []Edit{{Path: in.Path, New: in.Content, Excerpt: true}}
	}
	return call
}

func isClaudeBrowserTool(name string) bool {
	return strings.HasPrefix(name, "mcp__"+serverName+"__browser_")
}

// hasNoRow reports whether a call shows in another way: the runner's own row, the to-do list, or a question.
func hasNoRow(name string) bool {
	return isClaudeBrowserTool(name) ||
		slices.Contains([]string{"TodoWrite", "TaskCreate", "TaskUpdate", "TaskList", "TaskGet", "AskUserQuestion"}, name)
}

// isPlanFile knows the draft of a plan, whose text shows when Claude presents it.
func isPlanFile(path string) bool {
	return strings.HasSuffix(filepath.Dir(path), filepath.Join(string(filepath.Separator)+".claude", "plans"))
}

// editsTo gives what a call makes of a file's text, which is nil for a new file. It gives nil for a call that edits nothing.
func editsTo(original *string, call Call) []Edit {
	in := inputOf(call)
	if call.Name != "Edit" && call.Name != "Write" || isPlanFile(in.Path) {
		return nil
	}
	edit := Edit{Path: in.Path, New: in.Content, Created: original == nil}
	if original != nil {
		edit.Old = *original
	}
	if call.Name == "Edit" {
		if !strings.Contains(edit.Old, in.Old) { // Claude also matches other quotes and line ends
			return call.Edits
		}
		count := 1
		if in.ReplaceAll {
			count = -1
		}
		edit.New = strings.Replace(edit.Old, in.Old, in.New, count)
	}
	return []Edit{edit}
}

// editsOnDisk places a call's edit in the file as it is now.
func editsOnDisk(call Call) []Edit {
	path := inputOf(call).Path
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return editsTo(nil, call)
	}
	if err != nil || !info.Mode().IsRegular() || info.Size() > maxEdited {
		return call.Edits
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return call.Edits
	}
	return editsTo(new(string(text)), call)
}

// changeTodos applies a call that has succeeded to the to-do list.
func changeTodos(todos []Todo, call Call, out claudeOutput) []Todo {
	in := inputOf(call)
	at := slices.IndexFunc(todos, func(todo Todo) bool { return todo.ID == in.TaskID })
	switch {
	case call.Name == "TodoWrite":
		todos = nil
		for _, todo := range in.Todos {
			todos = append(todos, Todo{Text: todo.Content, Status: todo.Status})
		}
	case call.Name == "TaskCreate":
		todos = append(todos, Todo{ID: out.Task.ID, Text: in.Subject, Status: "pending"})
	case call.Name != "TaskUpdate" || at < 0:
	case in.Status == "deleted":
		todos = slices.Delete(todos, at, at+1)
	default:
		todos[at].Text, todos[at].Status = cmp.Or(in.Subject, todos[at].Text), cmp.Or(in.Status, todos[at].Status)
	}
	return todos
}

// permit answers Claude's prompt for a call, with the input that it is to run with.
func (c *claude) permit(ctx context.Context, call Call) (input any, err error) {
	switch {
	case call.Name == "AskUserQuestion":
		return c.ask(ctx, call)
	case isClaudeBrowserTool(call.Name) && !call.Forced:
		return call.Input, nil
	case call.Name == "Edit", call.Name == "Write":
		call.Edits = editsOnDisk(call)
	}
	return call.Input, c.host.Permit(ctx, call)
}

// ask puts Claude's questions to the person, one after another. It takes the answers as part of the input.
func (c *claude) ask(ctx context.Context, call Call) (object, error) {
	input, answers := object{}, object{}
	if err := json.Unmarshal(call.Input, &input); err != nil {
		return nil, err
	}
	for _, question := range inputOf(call).Questions {
		answer, err := c.host.Ask(ctx, question)
		if err != nil && len(answers) == 0 {
			return nil, err
		}
		if err != nil {
			break
		}
		answers[question.Text] = answer
	}
	input["answers"] = answers
	return input, nil
}
