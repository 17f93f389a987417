package tools

import (
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/secrets"
	"github.com/terminal-to-web/ttw/runner/browser"
)

// loginLimit bounds the look at whether the user is signed in. A site that does not answer counts as one where they are.
const loginLimit = 2 * time.Second

// sentArguments are those whose text a tool gives to a page.
var sentArguments = []string{"text", "value", "promptText", "code", "body"}

// outlineMarks matches what an outline adds around a page's words, which would part a sentence with a link in it.
var outlineMarks = regexp.MustCompile(`(?m)^[ +~-]*(?:text:|[a-z]+ ")|\[(?:ref=\w+|level=\d|clickable|draggable)\]|url: \S+`)

// tabLine matches a line of a list of tabs.
var tabLine = regexp.MustCompile(`^\[\d+\] "`)

// composed returns what the agent has written for a page or an address, or nil if there is nothing.
func (c *call) composed(t tool, arguments []byte) *policy.Sent {
	value, _ := decode(arguments) // they have been validated
	fields, _ := value.(map[string]any)
	sent := policy.Sent{Composed: true}
	switch {
	case t.kind.ReadOnly() || t.name == "select_option": // which can only pick what the page has
	case t.kind == KindNavigate:
		sent.Text, _ = fields["url"].(string)
	case t.name == "press_key":
		key, _ := fields["key"].(string)
		shortcut := fields["ctrl"] == "true" || fields["meta"] == "true" || strings.Contains(key, "+")
		key = strings.ToLower(key)
		sent.Pasted = shortcut && strings.HasSuffix(key, "v") || strings.HasSuffix(key, "insert")
		if !shortcut && utf8.RuneCountInString(key) == 1 {
			sent.Text = key
		}
	default:
		sent.Text = lines(textsIn("", fields)...)
	}
	if sent.Text == "" && !sent.Pasted {
		return nil
	}
	return &sent
}

func textsIn(name string, value any) (texts []string) {
	switch value := value.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			texts = append(texts, textsIn(key, value[key])...)
		}
	case []any:
		for _, item := range value {
			texts = append(texts, textsIn(name, item)...)
		}
	case string:
		if slices.Contains(sentArguments, name) {
			texts = []string{value}
		}
	}
	return texts
}

// sentBy returns what a page's request holds, unless the page was sending its like before the agent came.
func sentBy(send browser.Send) *policy.Sent {
	if send.Background {
		return nil
	}
	const longest = 1 << 20 // bytes; typed text and files have been judged whole
	return &policy.Sent{Text: send.URL + "\n" + string(send.Body[:min(len(send.Body), longest)])}
}

// noteFrame keeps lines of a frame apart, as they are its own site's and not the page's.
func (c *call) noteFrame(document *browser.Document, text string) {
	if len(document.Ancestors()) == 0 {
		return
	}
	if c.framed == nil {
		c.framed = map[*browser.Document]string{}
	}
	c.framed[document] = lines(c.framed[document], text)
}

// remember adds what the call has read and typed to the session's history, and masks the secrets that the guard knows.
func (c *call) remember(outcome report, result Result) Result {
	if !c.ran && outcome.page == "" {
		return result
	}
	ctx := context.WithoutCancel(c.ctx)
	output, err := c.gate.Read(ctx, policy.Reading{Pages: c.pagesRead(ctx, outcome), Output: result.Text})
	if err != nil {
		err = fmt.Errorf("the call was made, but its result is withheld: %w", err)
		result.Image, result.MIME, result.IsError, result.Err = nil, "", true, err
		output = "Error: " + sentence(err.Error())
	}
	result.Text = output
	return result
}

func (c *call) pagesRead(ctx context.Context, outcome report) (pages []policy.Page) {
	if typed := c.typedPage(); len(typed.Typed)+len(typed.Passwords) > 0 {
		pages = append(pages, typed)
	}
	tab := c.session.current()
	if tab == nil || c.kind == KindList || c.kind.ReadOnly() && c.origin == "" {
		return pages
	}
	origin := browser.Origin(tab.LastURL())
	var top *browser.Document
	if tab.Answers() {
		top, _ = tab.Top(ctx) // without it, the user counts as signed in
	}
	if top != nil {
		origin = top.Origin
	}
	if c.kind.ReadOnly() && !c.followsStep { // the page may have gone on since
		origin = c.origin
	}
	inFrames := map[string]bool{}
	for document, text := range c.framed {
		pages = append(pages, c.pageRead(ctx, tab, document.Origin, document, text))
		for line := range strings.Lines(c.session.Redact(text)) {
			inFrames[startOf(line)] = inFrames[startOf(line)] || document.Origin != origin
		}
	}
	// A site may be sent the text that it has shown, so nothing of another may pass for its own.
	own := slices.DeleteFunc(strings.Split(c.session.Redact(outcome.page), "\n"), func(line string) bool {
		return inFrames[startOf(line)] || tabLine.MatchString(line)
	})
	if outcome.image != nil && top != nil && top.Origin == origin { // a model reads a picture too
		drawn, _ := top.Text(ctx) // as with any text in an image, a failure hides it from the history
		own = append(own, drawn)
	}
	pages = append(pages, c.pageRead(ctx, tab, origin, top, lines(lines(own...), outcome.changes.text)))
	return slices.DeleteFunc(pages, func(page policy.Page) bool { return !browser.IsWeb(page.Origin) })
}

// startOf recognizes a line that a result has cut or marked.
func startOf(line string) string {
	const length = 60
	line = strings.Trim(line, " +~-\n")
	return line[:min(len(line), length)]
}

func (c *call) typedPage() policy.Page {
	c.mu.Lock()
	defer c.mu.Unlock()
	page := policy.Page{Origin: c.origin}
	for text, secret := range c.typed {
		switch {
		case !c.ran:
		case secret:
			page.Passwords = append(page.Passwords, strings.TrimSpace(text))
		default:
			page.Typed = append(page.Typed, text)
		}
	}
	return page
}

func (c *call) pageRead(ctx context.Context, tab *browser.Tab, origin string, document *browser.Document, text string) policy.Page {
	var links []string
	prose := outlineMarks.ReplaceAllStringFunc(text, func(mark string) string {
		if strings.HasPrefix(mark, "url: ") {
			links = append(links, mark)
		}
		return " "
	})
	page := policy.Page{Origin: origin, Text: lines(prose, lines(links...))}
	page.SignedIn = page.Text != "" && browser.IsWeb(origin) && c.session.signedIn(ctx, tab, origin, document)
	return page
}

// signedIn reports whether the browser holds a login for a site, or has in this session.
func (s *Session) signedIn(ctx context.Context, tab *browser.Tab, origin string, document *browser.Document) bool {
	found, looked := s.logins[origin]
	if found || document == nil || document.Origin != origin { // as behind a dialog
		return found || !looked
	}
	ctx, cancel := context.WithTimeout(ctx, loginLimit)
	defer cancel()
	address := origin
	if current := tab.LastURL(); browser.Origin(current) == origin { // a cookie may be for a path
		address = current
	}
	hidden, err := document.StoredNames(ctx, address)
	if err != nil {
		return true
	}
	names := slices.Collect(maps.Keys(hidden))
	s.logins[origin] = slices.ContainsFunc(names, func(name string) bool { return secrets.IsLogin(name, hidden[name]) })
	return s.logins[origin]
}
