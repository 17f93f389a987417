package browser

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/runtime"
)

const (
	maxMessages    = 500
	maxMessageSize = 2000
)

// Source says whose a message or request is, so that site policy can be applied to it.
type Source struct {
	Page    string // the origin of the tab at the time
	Frame   string // the origin of the document that caused it
	Earlier bool   // the tab has loaded another page since
}

// Message is a line of a tab's console.
type Message struct {
	Source
	Level string // error, warn, log, info or debug
	Text  string
	Where string // address and line; may be empty

	time    runtime.Timestamp
	sandbox *sandbox // if its frame has no origin of its own
}

type consoleLog struct {
	messages []Message
	origins  map[scriptContext]contextOrigin
}

// contextOrigin is whose a script context is.
type contextOrigin struct {
	origin  string
	sandbox *sandbox
}

type scriptContext struct {
	session string
	id      runtime.ExecutionContextID
}

// Console returns the last messages, oldest first, with those from before the tab was attached.
func (d *Document) Console(ctx context.Context) ([]Message, error) {
	t := d.Tab
	if err := d.Read(ctx, "verify", nil, nil); err != nil { // what the page has logged so far arrives before the answer
		return nil, err
	}
	if t.Synthetic() {
		return nil, needsDebugger("reading the console")
	}
	messages := locked(t, func() []Message { return slices.Clone(t.console.messages) })
	slices.SortStableFunc(messages, func(a, b Message) int { return cmp.Compare(a.time, b.time) }) // replays come by kind
	return t.placeSandboxed(ctx, messages), nil
}

func (t *Tab) contextCreated(session string, e *runtime.EventExecutionContextCreated) {
	// Contexts that end with their process are not always announced.
	if t.console.origins == nil || len(t.console.origins) > 10*maxMessages {
		t.console.origins = map[scriptContext]contextOrigin{}
	}
	t.console.origins[scriptContext{session, e.Context.ID}] = contextOrigin{e.Context.Origin, t.sandboxOf(session, e.Context)}
}

func (t *Tab) contextDestroyed(session string, e *struct {
	ID runtime.ExecutionContextID `json:"executionContextId"`
},
) {
	delete(t.console.origins, scriptContext{session, e.ID})
}

func (t *Tab) record(message Message, from scriptContext) {
	message.Page = Origin(t.url)
	message.Frame = cmp.Or(t.console.origins[from].origin, message.Frame)
	message.sandbox = t.console.origins[from].sandbox
	if !IsWeb(message.Frame) && !strings.HasPrefix(message.Frame, "chrome-extension:") {
		message.Frame = message.Page
	}
	message.Text, message.Where = clip(message.Text, maxMessageSize), clip(message.Where, maxMessageSize)
	t.console.messages = keepLast(append(t.console.messages, message), maxMessages)
}

func levelOf(kind string) string {
	switch kind {
	case "error", "assert":
		return "error"
	case "warning":
		return "warn"
	case "info":
		return "info"
	case "debug", "verbose":
		return "debug"
	}
	return "log"
}

func (t *Tab) consoleCalled(session string, e *runtime.EventConsoleAPICalled) {
	if e.Type == "endGroup" {
		return
	}
	message := Message{Level: levelOf(string(e.Type)), Text: formatArguments(e.Args), time: e.Timestamp}
	if e.StackTrace != nil && len(e.StackTrace.CallFrames) > 0 {
		message.Where = place(e.StackTrace.CallFrames[0].URL, e.StackTrace.CallFrames[0].LineNumber)
	}
	t.record(message, scriptContext{session, e.ExecutionContextID})
}

func (t *Tab) exceptionThrown(session string, e *runtime.EventExceptionThrown) {
	details := e.ExceptionDetails
	t.record(Message{Level: "error", Text: exceptionText(details), Where: place(details.URL, details.LineNumber), time: e.Timestamp},
		scriptContext{session, details.ExecutionContextID})
}

func (t *Tab) browserLogged(_ string, e *log.EventEntryAdded) {
	if e.Entry.Source == "network" {
		t.network.noteFailure(e.Entry)
	}
	t.record(Message{
		Source: Source{Frame: Origin(e.Entry.URL)},
		Level:  levelOf(string(e.Entry.Level)), Text: e.Entry.Text, Where: e.Entry.URL, time: e.Entry.Timestamp,
	}, scriptContext{})
}

func place(url string, line int64) string {
	if url == "" {
		return ""
	}
	return fmt.Sprintf("%s line %d", url, line+1)
}

func exceptionText(details *runtime.ExceptionDetails) string {
	if details.Exception == nil {
		return details.Text
	}
	thrown := formatValue(details.Exception)
	if first, _, _ := strings.Cut(thrown, "\n"); strings.HasSuffix(details.Text, first) {
		return strings.TrimSuffix(details.Text, first) + thrown // a replayed exception has it in both
	}
	return details.Text + " " + thrown
}

var placeholder = regexp.MustCompile(`%[sdifoOc]`)

// formatArguments joins the arguments of a console call as the console would.
func formatArguments(args []*runtime.RemoteObject) string {
	if len(args) == 0 {
		return ""
	}
	rest := args[1:]
	parts := []string{placeholder.ReplaceAllStringFunc(formatValue(args[0]), func(verb string) string {
		if len(rest) == 0 || args[0].Type != "string" {
			return verb
		}
		value := rest[0]
		if rest = rest[1:]; verb == "%c" {
			return "" // a style
		}
		return formatValue(value)
	})}
	for _, value := range rest {
		parts = append(parts, formatValue(value))
	}
	return strings.Join(parts, " ")
}

func formatValue(value *runtime.RemoteObject) string {
	var text string
	switch {
	case value.Type == "string" && json.Unmarshal(value.Value, &text) == nil:
		return text
	case value.Preview != nil && (value.Subtype == "" || value.Subtype == "array"):
		return formatPreview(value.Preview)
	}
	return cmp.Or(value.Description, string(value.Value), string(value.Type))
}

// formatPreview writes an object like JSON, in which secrets are known by their keys.
func formatPreview(preview *runtime.ObjectPreview) string {
	var parts []string
	for _, property := range preview.Properties {
		part := property.Value
		if property.Type == "string" {
			part = strconv.Quote(part)
		}
		if preview.Subtype != "array" {
			part = strconv.Quote(property.Name) + ": " + part
		}
		parts = append(parts, part)
	}
	if preview.Overflow {
		parts = append(parts, "…")
	}
	if preview.Subtype == "array" {
		return "[" + strings.Join(parts, ", ") + "]"
	}
	return "{" + strings.Join(parts, ", ") + "}"
}
