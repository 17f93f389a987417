package browser

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
)

// storedNames gives the keys of a page's storage, and the names of its databases. A sandboxed frame has neither.
const storedNames = `(async () => {
	if (self.origin === "null") return [];
	const databases = await indexedDB.databases();
	return [...Object.keys(localStorage), ...Object.keys(sessionStorage), ...databases.map((database) => database.name)];
})()`

var errNoDebugger = errors.New("the debugger is not attached")

// StoredNames returns the names of the cookies for an address, and those under which the document's
// site keeps other things in the browser. The value says whether it is hidden from scripts.
func (d *Document) StoredNames(ctx context.Context, url string) (map[string]bool, error) {
	if d.Tab.Synthetic() {
		return nil, errNoDebugger
	}
	var found struct { // and not their values
		Cookies []struct {
			Name     string `json:"name"`
			HTTPOnly bool   `json:"httpOnly"`
		} `json:"cookies"`
	}
	cookies := d.Tab.post("", network.GetCookies.Method, network.GetCookiesParams{URLs: []string{url}})
	var names []string
	err := errors.Join(d.valueOf(ctx, storedNames, &names), d.Tab.receive(ctx, cookies, &found))
	hidden := map[string]bool{}
	for _, name := range names {
		hidden[name] = false
	}
	for _, cookie := range found.Cookies {
		hidden[cookie.Name] = hidden[cookie.Name] || cookie.HTTPOnly
	}
	return hidden, err
}

// Text returns the start of the text that the document draws.
func (d *Document) Text(ctx context.Context) (text string, err error) {
	err = d.valueOf(ctx, `document.body?.innerText.slice(0, 100_000).toWellFormed() ?? ""`, &text)
	return text, err
}

func (d *Document) valueOf(ctx context.Context, expression string, value any) error {
	if d.Tab.Synthetic() {
		return errNoDebugger
	}
	result, err := command(ctx, d.Tab, d.session, runtime.Evaluate, runtime.EvaluateParams{
		Expression: expression, ContextID: d.world, AwaitPromise: new(true), ReturnByValue: new(true), Silent: new(true),
	})
	if err != nil {
		return err
	}
	if result.ExceptionDetails != nil {
		return scriptFailure(result.ExceptionDetails)
	}
	return json.Unmarshal(result.Result.Value, value)
}
