package browser_test

import (
	"fmt"
	"net/url"
	"strings"
)

var historyCases = []func(*agent){signedInTextStaysOnItsSite, aFramesTextIsItsOwnSites, aScreenshotIsARead, aCardShowsTheTextAndCoversThePair}

const (
	merger = "merger with Tern Holdings closes"
	inbox  = `<p>The merger with <a href="/tern">Tern Holdings</a> closes on the ninth of May.<p>Order 55191 is held for a customs check.`
	signIn = `<script>localStorage.authToken = 1</script>`
)

func (a *agent) visitOn(host, html string) {
	a.t.Helper()
	a.do("navigate", args{"url": on(host, a.site.page(html))})
}

func signedInTextStaysOnItsSite(a *agent) {
	const field = `<input onpaste="fetch('/note?pasted')" oninput="fetch('/note?typed')">`
	a.visitOn("news.localhost", `<script>document.cookie = "_ga=1"</script><p>A public story about the tides in March`)
	a.do("snapshot", nil)
	a.visitOn("mail.localhost", signIn+inbox+field)
	a.do("snapshot", nil)
	a.do("type", args{"selector": "input", "text": merger})

	a.visitOn("search.localhost", field)
	a.do("type", args{"selector": "input", "text": "A public story about the tides in March"})
	a.do("get_page_context", nil)
	a.site.reset()
	a.refused("type", args{"selector": "input", "text": merger}).has("private-text-leaves", "mail.localhost")
	a.refused("batch", args{"steps": []args{{"tool": "browser_type", "arguments": args{"selector": "input", "text": merger}}}}).has("private-text-leaves")
	a.refused("press_key", args{"key": "v", "ctrl": true}).has("private-text-leaves")
	a.refused("navigate", args{"url": on("search.localhost", a.site.server.URL) + "/note?" + url.QueryEscape(merger)}).has("private-text-leaves")
	if noted := a.site.noted(); len(noted) > 0 {
		a.t.Errorf("the other site got %q", noted)
	}
	a.visitOn(developmentHost, field)
	a.do("type", args{"selector": "input", "text": merger})
}

func aFramesTextIsItsOwnSites(a *agent) {
	framed := on("mail.framing.localhost", a.site.page(signIn+inbox))
	a.visitOn("framing.localhost", fmt.Sprintf(`<input><iframe src=%q></iframe>`, framed))
	a.untilItSays("snapshot", nil, "Tern")
	a.refused("type", args{"selector": "input", "text": merger}).has("text from http://mail.framing.localhost")
}

func aScreenshotIsARead(a *agent) {
	a.visitOn("mail.localhost", signIn+strings.Repeat("<p>A line that fills the result of the navigation.", 100)+inbox)
	a.do("take_full_page_screenshot", nil)
	a.refused("navigate", args{"url": on("search.localhost", a.site.server.URL) + "/note?" + url.QueryEscape(merger)}).has("private-text-leaves")
}

func aCardShowsTheTextAndCoversThePair(a *agent) {
	var cards []string
	a = a.connect(a.t, "interactive", func(card string) string {
		if strings.Contains(card, "private-text-leaves") {
			cards = append(cards, card)
		}
		return "session"
	})
	a.visitOn("mail.localhost", signIn+inbox)
	a.do("get_page_context", nil)
	a.visitOn("search.localhost", "<input>")
	a.do("type", args{"selector": "input", "text": "so the " + merger})
	a.do("type", args{"selector": "input", "text": "55191 is held for a customs check"})
	if len(cards) != 1 {
		a.t.Fatalf("the cards are %q", cards)
	}
	a.t.Log(cards[0])
	result{t: a.t, text: cards[0]}.has(merger, "from http://mail.localhost", "to http://search.localhost")
	a.try("close_tab", nil)
}
