package browser

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"testing"
	"testing/synctest"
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

func TestNothingIsReadOrChangedWithoutAPermit(t *testing.T) {
	e, link := attachedElement()
	d, tab, client, ctx := e.Document, e.Document.Tab, e.Document.Tab.client, t.Context()
	for name, err := range map[string]error{
		"Read": d.Read(ctx, "snapshot", nil, nil), "Do": d.Do(ctx, "resetForm", nil, nil),
		"Console": second(d.Console(ctx)), "Requests": second(d.Requests(ctx)), "ResponseBody": second(tab.ResponseBody(ctx, Request{})),
		"Screenshot": second(Frames{Documents: []*Document{d}}.Screenshot(ctx, Shot{})),
		"Click":      e.Click(ctx), "Hover": e.Hover(ctx), "DragTo": e.DragTo(ctx, e), "Press": e.Press(ctx, Key{}),
		"Type": second(e.Type(ctx, Typing{})), "Choose": second(e.Choose(ctx, nil)), "Check": e.Check(ctx, true), "Upload": e.Upload(ctx, nil),
		"Navigate": tab.Navigate(ctx, blankPage), "Travel": tab.Travel(ctx, Stop{}), "Answer": tab.Answer(ctx, nil, true, ""),
		"AwaitDownload": second(tab.AwaitDownload(ctx, 0, "", 0)),
		"Open":          second(client.Open(ctx, 0, false)), "Activate": client.Activate(ctx, 1), "CloseTab": client.CloseTab(ctx, 1),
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

// countingLink takes batches, and answers everything at once.
type countingLink struct {
	mutedLink
	trips, commands int
}

func (l *countingLink) Send(tab TabID, session, method string, params json.RawMessage) <-chan Reply {
	return l.SendBatch(tab, session, Batch{Commands: []Command{{method, params}}})
}

func (l *countingLink) SendBatch(_ TabID, _ string, batch Batch) <-chan Reply {
	if l.commands += len(batch.Commands); !batch.NoReply && !batch.AfterInput {
		l.trips++
	}
	reply := make(chan Reply, 1)
	reply <- Reply{Result: rawJSON(`{"result": {"type": "object", "value": {}}}`)}
	return reply
}

func TestAnActionTakesTwoRoundTrips(t *testing.T) {
	ctx := Permit(t.Context())
	for name, c := range map[string]struct {
		act      func(*Element) error
		commands int
	}{
		"click": {func(e *Element) error { return e.Click(ctx) }, 7},
		"type":  {func(e *Element) error { return second(e.Type(ctx, Typing{Text: "twenty characters .."})) }, 42},
	} {
		e, _ := attachedElement()
		link := &countingLink{}
		e.Document.Tab.client.link = link
		if err := c.act(e); err != nil || link.trips != 2 || link.commands != c.commands {
			t.Errorf("%s: %d round trips for %d commands, and %v; want 2 for %d", name, link.trips, link.commands, err, c.commands)
		}
	}
}

// A page may freeze while a person thinks about the navigation.
func TestOnlyAFreshPingSparesAnother(t *testing.T) {
	for pause, want := range map[time.Duration]int{time.Millisecond: 1, time.Second: 2} {
		synctest.Test(t, func(t *testing.T) {
			e, _ := attachedElement()
			tab, link := e.Document.Tab, &countingLink{}
			tab.client.link = link
			tab.Ping()
			time.Sleep(pause)
			if err := tab.wake(t.Context()); err != nil || link.commands != want {
				t.Errorf("after %s: %d pings, and %v; want %d", pause, link.commands, err, want)
			}
			if err := tab.wake(t.Context()); err != nil || link.commands != want+1 {
				t.Errorf("a second navigation made it %d pings, and %v", link.commands, err)
			}
		})
	}
}

func TestAnAnsweredPingHidesNoDialog(t *testing.T) {
	e, _ := attachedElement()
	tab := e.Document.Tab
	tab.client.link = &countingLink{}
	tab.Ping()
	tab.handle(Event{Method: "Page.javascriptDialogOpening", Params: rawJSON(`{"type": "alert"}`)})
	if _, ok := errors.AsType[*Dialog](tab.wake(t.Context())); !ok {
		t.Error("the page counts as ready to leave")
	}
}
