package tools

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/terminal-to-web/ttw/runner/browser"
)

// playwrightTimeout is how long an assertion waits unless it is told otherwise.
const playwrightTimeout = 5 * time.Second

// waitAndAssert waits for a condition, and records it as an assertion.
func (c *call) waitAndAssert(ctx context.Context, w condition, limit time.Duration) error {
	l, _ := w.one()
	subject := ""
	if l.Ref != "" || w.awaitsAbsence() && w.given() { // afterwards it may be gone
		if element, err := c.find(ctx, l, false); err == nil {
			c.heldIn = element.Document
			if l.Ref != "" {
				subject = c.locatorOf(ctx, element, w.Kind == "value").Code
			}
		}
	}
	start := time.Now()
	if err := c.wait(ctx, w, limit); err != nil {
		return err
	}
	timeout := when(time.Since(start) > playwrightTimeout/2, "timeout: %d", max(limit, playwrightTimeout).Milliseconds())
	switch {
	case w.Kind == "load" || w.Kind == "network_idle":
		c.recordOnPage("waitForLoadState(%q)", strings.ReplaceAll(w.Kind, "_", ""))
	case w.Kind == "url":
		c.expect(thisPage, "toHaveURL", c.sought(w.URL, w, false, "URL"), settings(timeout))
	case l.Ref != "" && subject == "":
		c.recordGap("a wait for an element that had gone")
	case w.Kind == "text":
		text := c.soughtText(ctx, w)
		c.assertText(cmp.Or(subject, c.queryCode(ctx, l, w, text)), text, w, settings(timeout))
	default:
		c.assertOn(ctx, cmp.Or(subject, c.queryCode(ctx, l, w, "")), w, settings(timeout))
	}
	return nil
}

// soughtText writes an awaited text. It takes a pattern unless the markup is known to have the text
// as it is: a snapshot puts spaces between blocks and bars between cells, and Playwright does not.
func (c *call) soughtText(ctx context.Context, w condition) string {
	literal := c.literal(w.Text, false, "TEXT")
	inMarkup := false
	if !w.awaitsAbsence() {
		_ = c.heldIn.Read(ctx, "markupHas", browser.Args{"text": w.Text}, &inMarkup) // a pattern does in any case
	}
	if inMarkup || literal != quote(w.Text) {
		return literal
	}
	words := strings.Fields(regexp.QuoteMeta(w.Text))
	pattern := strings.ReplaceAll(strings.Join(words, `\s*`), `\s*\|`, `[\s|]*`)
	if w.Match == "equals" {
		pattern = `^\s*` + pattern + `\s*$`
	}
	return "new RegExp(" + quote(pattern) + ")"
}

func (c *call) expect(subject, matcher string, arguments ...string) {
	c.record("await expect(%s).%s(%s);", subject, matcher, strings.ReplaceAll(lines(arguments...), "\n", ", "))
}

// sought writes an address or a value, which is to match whole or in part.
func (c *call) sought(text string, w condition, secret bool, label string) string {
	literal := c.literal(text, secret, label)
	if w.Match == "equals" || literal != quote(text) {
		return literal
	}
	return patternOf(text, false)
}

// queryCode writes a locator for all that a condition's target matches, or with no target for its text.
func (c *call) queryCode(ctx context.Context, l locator, w condition, text string) string {
	scope := thisPage + "."
	if c.heldIn != nil {
		frames, err := c.heldIn.FrameLocator(ctx)
		scope, c.recorded.lost = scope+frames, c.recorded.lost || err != nil
	}
	by := func(method, first, options string) string {
		return fmt.Sprintf("%s%s(%s)", scope, method, strings.ReplaceAll(lines(first, options), "\n", ", "))
	}
	exact := when(l.Exact, "exact: true")
	var named string
	switch {
	case !w.given():
		return by("getByText", text, settings(when(w.Match == "equals", "exact: true")))
	case l.Role != "":
		name, hidden := when(l.Name != "", "name: %s", quote(l.Name)), when(w.State == "attached", "includeHidden: true")
		named = by("getByRole", quote(strings.ToLower(l.Role)), settings(name, exact, hidden))
	case l.Name != "":
		name, options := quote(l.Name), settings(exact)
		named = fmt.Sprintf("%s.or(%s)", by("getByLabel", name, options), by("getByPlaceholder", name, options))
		if w.Kind != "value" {
			named += ".or(" + by("getByText", name, options) + ")"
		}
	}
	switch {
	case l.Selector == "":
		return named
	case named == "":
		return by("locator", quote(l.Selector), "")
	}
	return by("locator", quote(l.Selector), "") + ".and(" + named + ")"
}

// assertText records that some element of a locator shows a text, or that none does.
func (c *call) assertText(all, text string, w condition, options string) {
	shown := all + ".filter({ visible: true })"
	having := all + ".filter(" + settings("visible: true", when(w.given(), "hasText: %s", text)) + ")"
	switch {
	case w.awaitsAbsence():
		c.expect(having, "toHaveCount", "0", options)
	case w.Match == "equals":
		c.expect(having+".first()", "toHaveText", text, options)
	default: // getByText alone would take "Not saved" for "Saved"
		c.expect(shown, "toContainText", "["+text+"]", options)
	}
}

// assertOn records that some element of a locator has a state or a value.
func (c *call) assertOn(ctx context.Context, all string, w condition, options string) {
	shown := all + ".filter({ visible: true })"
	switch {
	case w.Kind == "value":
		l, _ := w.one()
		field, err := c.find(ctx, l, true)
		if err != nil {
			field = &browser.Element{Secret: true}
		}
		c.expect(all+".first()", "toHaveValue", c.sought(*w.Value, w, field.Secret, field.Label), options)
	case w.State == "hidden":
		c.expect(shown, "toHaveCount", "0", options)
	case w.State == "attached":
		c.expect(all+".first()", "toBeAttached", options)
	case w.State == "enabled":
		c.expect(shown+".first()", "toBeEnabled", options)
	default:
		c.expect(shown+".first()", "toBeVisible", options)
	}
}
