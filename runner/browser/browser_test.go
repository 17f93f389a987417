package browser

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"testing"
	"time"
)

// mutedLink never answers, and panics on anything but a CDP command.
type mutedLink struct {
	Link
	emit func(Event)
	sent chan string
}

func (l *mutedLink) Listen(receive func(Event)) { l.emit = receive }

func (l *mutedLink) Send(_ TabID, _, method string, _ json.RawMessage) <-chan Reply {
	l.sent <- method
	return make(chan Reply, 1)
}

// attachedElement returns an element in a tab that counts as attached.
func attachedElement() (*Element, *mutedLink) {
	link := &mutedLink{sent: make(chan string, 100)}
	tab, _ := New(link).NewClient("test", nil).Claim(1)
	tab.access, tab.top = debugged, "top"
	document := &Document{Tab: tab, frame: "top", script: "script"}
	tab.frame("top").document = document
	return &Element{Document: document, ID: 1}, link
}

func second[T any](_ T, err error) error { return err }

func third[T, U any](_ T, _ U, err error) error { return err }

func TestNothingIsReadOrChangedWithoutAPermit(t *testing.T) {
	e, link := attachedElement()
	d, tab, client, ctx := e.Document, e.Document.Tab, e.Document.Tab.client, t.Context()
	for name, err := range map[string]error{
		"Read": d.Read(ctx, "snapshot", nil, nil), "Do": d.Do(ctx, "resetForm", nil, nil),
		"Console": second(d.Console(ctx)), "Requests": second(d.Requests(ctx)), "ResponseBody": second(tab.ResponseBody(ctx, Request{})),
		"Screenshot": second(Frames{Documents: []*Document{d}}.Screenshot(ctx, Shot{})),
		"Click":      e.Click(ctx), "Hover": e.Hover(ctx), "DragTo": e.DragTo(ctx, Offset{}, e, Offset{}), "Press": e.Press(ctx, Key{}),
		"Type": second(e.Type(ctx, Typing{})), "Choose": third(e.Choose(ctx, nil)), "Check": e.Check(ctx, true), "Upload": e.Upload(ctx, nil),
		"Navigate": tab.Navigate(ctx, blankPage), "Travel": tab.Travel(ctx, Stop{}), "Answer": tab.Answer(ctx, nil, true, ""),
		"AwaitDownload": second(tab.AwaitDownload(ctx, 0, "", 0)),
		"Open":          second(client.Open(ctx, 0, false)), "Activate": client.Activate(ctx, 1), "Close": tab.Close(ctx),
		"Group": second(client.Group(ctx, nil, Group{})), "SavePNG": second(client.SavePNG(ctx, "", nil)),
	} {
		if !errors.Is(err, errNoPermit) {
			t.Errorf("%s: %v", name, err)
		}
	}
	if len(link.sent) > 0 {
		t.Errorf("%s was sent", <-link.sent)
	}
}

func TestAnActionThatIsCutOffHasAnUnknownOutcome(t *testing.T) {
	for want, event := range map[string]Event{
		"connection to the browser was lost": {Kind: Disconnected},
		"tab is closed":                      {Kind: TabClosed, Tab: 1},
		"user cancelled":                     {Kind: Detached, Tab: 1, Reason: "canceled_by_user"},
		"ended the debugging":                {Kind: Detached, Tab: 1, Reason: "target_closed"},
		"crashed":                            {Kind: CDPEvent, Tab: 1, Method: "Inspector.targetCrashed", Params: rawJSON("{}")},
	} {
		e, link := attachedElement()
		go func() {
			<-link.sent
			link.emit(event)
		}()
		ctx, cancel := context.WithTimeout(Permit(t.Context()), time.Minute)
		err := e.Document.Do(ctx, "submitForm", nil, nil)
		cancel()
		if err == nil || !strings.Contains(err.Error(), "outcome is unknown") || !strings.Contains(err.Error(), want) || len(link.sent) > 0 {
			t.Errorf("after %s: %v, with %d more commands; want an unknown outcome, as the %s", event.Kind, err, len(link.sent), want)
		}
	}
}

func TestOrigin(t *testing.T) {
	for address, want := range map[string]string{
		"https://Example.com:443/a?b#c":  "https://example.com",
		"http://example.com:443":         "http://example.com:443",
		"http://a.test@b.test:80/@c":     "http://b.test",
		"http://[::1]:8080?x":            "http://[::1]:8080",
		"blob:https://example.com/1-2-3": "https://example.com",
		"":                               "about:blank",
		"about:blank#top":                "about:blank",
		"file:///etc/hosts":              "file://",
		"view-source:https://a.test/":    "view-source:",
		"chrome://settings/passwords":    "chrome://settings",
	} {
		if got := Origin(address); got != want {
			t.Errorf("Origin(%q) = %q, want %q", address, got, want)
		}
	}
}

func TestParseKey(t *testing.T) {
	for name, want := range map[string]Key{
		"return":        {"Enter", 0, "Enter", 13, "\r"},
		"Space":         {" ", 0, "Space", 32, " "},
		"?":             {"?", Shift, "Slash", 191, "?"},
		"Shift+a":       {"A", Shift, "KeyA", 65, "A"},
		"Ctrl+A":        {"a", Control, "KeyA", 65, ""},
		"cmd+shift+f12": {"F12", Meta | Shift, "F12", 123, ""},
		"Alt++":         {"+", Alt | Shift, "Equal", 187, ""},
		"ß":             {"ß", 0, "", 0, "ß"},
	} {
		if got, err := ParseKey(name, 0); got != want || err != nil {
			t.Errorf("ParseKey(%q) = %+v, %v; want %+v", name, got, err, want)
		}
	}
}

func FuzzParseKey(f *testing.F) {
	f.Add("Control+Enter")
	f.Add("\r")
	f.Fuzz(func(t *testing.T, name string) {
		// The guard knows a submit by the key's name, so no other key may type a line break.
		if key, err := ParseKey(name, 0); err == nil && strings.ContainsAny(key.text, "\r\n") != (key.Name == "Enter") {
			t.Errorf("%q is the key %+v", name, key)
		}
	})
}
