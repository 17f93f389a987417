package tools

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/publicsuffix"

	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/secrets"
	"github.com/terminal-to-web/ttw/runner/browser"
	"github.com/terminal-to-web/ttw/runner/internal/payload"
)

var errFormChanged = errors.New("the form's values changed while the user was asked, so nothing was submitted. Check the form, then try again")

// pageName gives the title and address of the page that the call works on.
func (c *call) pageName(ctx context.Context) string {
	if tab := c.workingTab(); tab != nil {
		return c.nameOf(ctx, tab)
	}
	return ""
}

func (c *call) nameOf(ctx context.Context, tab *browser.Tab) string {
	info, _ := c.browser.Info(ctx, tab.ID) // failing that, the address will do
	address := cutTo(c.session.Redact(cmp.Or(info.URL, tab.LastURL())), 200)
	if info.Title == "" || strings.HasSuffix(info.URL, info.Title) { // which is how Chrome titles a page that has no title
		return address
	}
	return cutTo(c.session.Redact(info.Title), 120) + " (" + address + ")"
}

// mask hides a value if its name, its shape or a secret field marks it.
func (s *Session) mask(value payload.Value) Value {
	text := secrets.Value(payload.LastName(value.Name), secrets.Value(value.Name, s.Redact(value.Text)))
	return Value{Name: s.Redact(value.Name), Text: strings.ReplaceAll(text, "\r\n", "\n")} // a form sends each line break as both
}

// sentValues lists all that a request sends, masked.
func (s *Session) sentValues(send browser.Send) (values []Value) {
	var inFields secrets.Memory
	for _, secret := range send.Secrets {
		inFields.Remember(secret)
	}
	contentType := send.Headers.Get("Content-Type")
	sent := append(payload.Values(contentType, send.Body), payload.Query(send.URL)...)
	if send.Type == browser.SendSocket { // its query was sent when it was opened
		sent = payload.Message(send.Body)
	}
	for _, value := range sent {
		if slices.Contains(send.Secrets, value.Text) { // also one too short to be looked for inside a text
			value.Text = secrets.Marker
		}
		value.Text = inFields.Text(value.Text)
		values = append(values, s.mask(value))
	}
	if send.Incomplete && (len(send.Body) == 0 || !strings.HasPrefix(contentType, "multipart/")) {
		values = append(values, Value{Text: "(a file, a stream or a very large body, which cannot be shown)"})
	}
	return values
}

// shownForm is a form as the person saw it when they were asked about its submit.
type shownForm struct {
	origin          string
	destination     string
	addressed       bool // it names its destination; if not, a script may pick another on its site
	visible, hidden []Value
}

func (c *call) readForm(element *browser.Element, action policy.Action) (*shownForm, error) {
	read, err := element.FormValues(c.ctx)
	form := &shownForm{origin: action.Origin, destination: addressOf(action.Destination), addressed: read.Addressed}
	for _, field := range read.Fields {
		if value := c.session.mask(payload.Value{Name: field.Name, Text: field.Value}); field.Hidden {
			form.hidden = append(form.hidden, value)
		} else {
			form.visible = append(form.visible, value)
		}
	}
	if action.Method == http.MethodPost {
		for _, value := range payload.Query(action.Destination) {
			form.hidden = append(form.hidden, c.session.mask(value))
		}
	}
	return form, err
}

// approveSubmit shows the form's values with the question. If they are the same after it, its request is not asked about again.
func (c *call) approveSubmit(question Question, element *browser.Element, action policy.Action) error {
	var shown *shownForm
	var unread error
	question.Preview = func() Preview {
		shown, unread = c.readForm(element, action)
		return Preview{Page: c.pageName(c.ctx), Destination: c.maskAddress(shown.destination), Values: c.session.edits.lead(shown.destination, slices.Concat(shown.visible, shown.hidden), nil)}
	}
	if err := c.ask(c.ctx, question); err != nil || shown == nil {
		return err
	}
	now, err := c.readForm(element, action)
	if err = cmp.Or(unread, err); pageMoved(err) { // not to be tried again: the approval was for the page that is gone
		return browser.Refusal(err.Error())
	} else if err != nil {
		return err
	}
	if !slices.Equal(now.visible, shown.visible) || !slices.Equal(now.hidden, shown.hidden) {
		return errFormChanged
	}
	c.submitted = shown
	return nil
}

// covers reports whether a request is the one that the person has approved as this form. The browser must
// send just what was shown. A script may add values of its own, if it sends all that was shown unchanged.
func (f *shownForm) covers(send browser.Send, sent []Value) bool {
	goesThere := f.destination == addressOf(send.URL) || !f.addressed && domainOf(f.origin) == domainOf(send.URL)
	if !goesThere {
		return false
	}
	shown := slices.Concat(f.visible, f.hidden)
	sent = slices.DeleteFunc(slices.Clone(sent), saysNothing)
	if send.Type == browser.SendDocument {
		return !slices.ContainsFunc(sent, func(v Value) bool { return !slices.Contains(shown, v) })
	}
	altered := func(v Value) bool {
		namesake := func(other Value) bool { return payload.LastName(other.Name) == payload.LastName(v.Name) }
		return slices.ContainsFunc(shown, namesake) && !slices.ContainsFunc(shown, func(other Value) bool { return namesake(other) && other.Text == v.Text })
	}
	entered := slices.DeleteFunc(slices.Clone(f.visible), saysNothing)
	return !slices.ContainsFunc(sent, altered) && (allAmong(sent, shown) || len(entered) > 0 && allAmong(entered, sent))
}

// saysNothing tells the values that a form and a script spell differently, and that a person could not check.
func saysNothing(v Value) bool {
	return slices.Contains([]string{"", "on", "true", "false", "null", secrets.Marker}, v.Text)
}

func allAmong(values, others []Value) bool {
	texts := map[string]bool{}
	for _, other := range others {
		texts[other.Text] = true
	}
	return !slices.ContainsFunc(values, func(v Value) bool { return !texts[v.Text] })
}

// domainOf gives the part of a host that somebody has registered, so that a site's API host counts as the site.
func domainOf(address string) string {
	site, err := url.Parse(browser.Origin(address))
	if err != nil {
		return address
	}
	domain, _ := publicsuffix.EffectiveTLDPlusOne(site.Hostname()) // none for an IP address or localhost
	return cmp.Or(domain, site.Hostname())
}

// OnlyAsksAsSend reports whether a send is left to the person by the built-in rule alone. An earlier
// answer may then stand for it; one that a team's or a user's own rule asks about is asked each time.
func OnlyAsksAsSend(decision policy.Decision) bool {
	return !slices.ContainsFunc(decision.Findings, func(f policy.Finding) bool {
		return f.Verdict == policy.Ask && (f.Rule != "send-request" || f.Layer != "builtin")
	})
}
