package chrome

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"github.com/terminal-to-web/ttw/internal/testkit/harness"
)

// Params are the parameters of a CDP command.
type Params map[string]any

// Page is a debugging connection to a tab, the side panel or a worker. A failure fails the test.
type Page struct {
	t      testing.TB
	socket *websocket.Conn
	lastID int
}

func (b *Browser) attach(target Target) *Page {
	b.t.Helper()
	return b.dial("/devtools/page/" + target.ID)
}

func (b *Browser) dial(path string) *Page {
	b.t.Helper()
	socket, response, err := websocket.DefaultDialer.Dial(strings.Replace(b.CDP, "http", "ws", 1)+path, nil)
	check(b.t, err)
	check(b.t, response.Body.Close())
	page := &Page{t: b.t, socket: socket}
	b.t.Cleanup(page.Detach)
	return page
}

// Detach ends the connection, and leaves the page as it is.
func (p *Page) Detach() { _ = p.socket.Close() }

// Call sends a CDP command, and decodes its result unless result is nil.
func (p *Page) Call(method string, params Params, result any) {
	p.t.Helper()
	check(p.t, p.call(method, params, result))
}

// Eval evaluates JavaScript as if after a click, awaits it, and returns its value as JSON gives it.
func (p *Page) Eval(script string) any {
	p.t.Helper()
	value, err := p.eval(script)
	check(p.t, err)
	return value
}

// WaitFor waits until JavaScript gives a truthy value. An exception counts as not yet.
func (p *Page) WaitFor(script string) {
	p.t.Helper()
	var value any
	defer func() {
		if value != true {
			text, _ := p.eval("globalThis.document?.body.innerText")
			p.t.Logf("the page shows:\n%v", text)
		}
	}()
	harness.Eventually(p.t, script, func() bool {
		value, _ = p.eval("(async () => !!(await (" + script + ")))()")
		return value == true
	})
}

// Text returns what the page shows.
func (p *Page) Text() string {
	p.t.Helper()
	return fmt.Sprint(p.Eval("document.body.innerText"))
}

// WaitText waits until the page shows a text.
func (p *Page) WaitText(text string) {
	p.t.Helper()
	p.WaitFor("document.body.innerText.includes(" + quote(text) + ")")
}

// aim finds an element's centre. A click that misses it, as when the layout
// shifts meanwhile, is stopped, and leaves `missed` set.
const aim = `{
	const e = %s;
	e.scrollIntoView({block: "nearest", behavior: "instant"});
	globalThis.missed = true;
	removeEventListener("click", globalThis.watchClick, true);
	globalThis.watchClick = (click) => {
		globalThis.missed = !e.contains(click.target);
		if (missed) { click.preventDefault(); click.stopImmediatePropagation(); }
	};
	addEventListener("click", watchClick, {capture: true, once: true});
	const box = e.getBoundingClientRect();
	({x: box.x + box.width / 2, y: box.y + box.height / 2})
}`

// Click waits for a visible element that matches a selector and contains a text, which may be empty, and clicks it with the mouse.
func (p *Page) Click(selector, text string) {
	p.t.Helper()
	find := fmt.Sprintf(`[...document.querySelectorAll(%s)].find((e) => e.checkVisibility() && !e.disabled && e.textContent.includes(%s))`,
		quote(selector), quote(text))
	harness.Eventually(p.t, "a click on "+selector+" "+text, func() bool {
		found, _ := p.eval(fmt.Sprintf(aim, find))
		point, ok := found.(map[string]any)
		if !ok {
			return false
		}
		for _, kind := range []string{"mousePressed", "mouseReleased"} {
			// A click may close its page, and then there is no reply.
			_ = p.call("Input.dispatchMouseEvent", Params{"type": kind, "x": point["x"], "y": point["y"], "button": "left", "clickCount": 1}, nil)
		}
		missed, _ := p.eval("globalThis.missed")
		return missed != true
	})
}

// Type enters text where the focus is.
func (p *Page) Type(text string) {
	p.t.Helper()
	p.Call("Input.insertText", Params{"text": text}, nil)
}

// Press presses Enter, Tab or Escape.
func (p *Page) Press(key string) {
	p.t.Helper()
	code, text := map[string]int{"Enter": 13, "Tab": 9, "Escape": 27}[key], map[string]string{"Enter": "\r"}[key]
	p.Call("Input.dispatchKeyEvent", Params{"type": "keyDown", "key": key, "code": key, "windowsVirtualKeyCode": code, "text": text}, nil)
	p.Call("Input.dispatchKeyEvent", Params{"type": "keyUp", "key": key, "code": key, "windowsVirtualKeyCode": code}, nil)
}

// Screenshot returns a PNG of what the page shows.
func (p *Page) Screenshot() []byte {
	p.t.Helper()
	var image struct{ Data []byte }
	p.Call("Page.captureScreenshot", nil, &image)
	return image.Data
}

func (p *Page) eval(script string) (any, error) {
	var outcome struct {
		Result           struct{ Value any }
		ExceptionDetails *struct{ Exception struct{ Description string } }
	}
	err := p.call("Runtime.evaluate", Params{"expression": script, "awaitPromise": true, "returnByValue": true, "userGesture": true}, &outcome)
	if err == nil && outcome.ExceptionDetails != nil {
		err = errors.New(outcome.ExceptionDetails.Exception.Description)
	}
	return outcome.Result.Value, err
}

func (p *Page) call(method string, params Params, result any) error {
	p.lastID++
	if params == nil {
		params = Params{}
	}
	err := errors.Join(
		p.socket.SetReadDeadline(time.Now().Add(harness.Timeout)),
		p.socket.WriteJSON(Params{"id": p.lastID, "method": method, "params": params}),
	)
	var reply struct {
		ID     int
		Result json.RawMessage
		Error  *struct{ Message string }
	}
	for err == nil && reply.ID != p.lastID { // events are of no interest
		err = p.socket.ReadJSON(&reply)
	}
	switch {
	case err != nil:
		return fmt.Errorf("%s: %w", method, err)
	case reply.Error != nil:
		return fmt.Errorf("%s: %s", method, reply.Error.Message)
	case result == nil:
		return nil
	}
	return json.Unmarshal(reply.Result, result)
}

func quote(text string) string {
	quoted, _ := json.Marshal(text) //nolint:errchkjson // A string always encodes.
	return string(quoted)
}
