package tools

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/terminal-to-web/ttw/runner/browser"
)

// thisPage stands in recorded code for the page's variable. No quoted text can hold it.
const thisPage = "\x00"

// record adds a line of Playwright code to what the call has done. It is kept only if the call succeeds.
func (c *call) record(format string, args ...any) {
	c.recorded.code = append(c.recorded.code, fmt.Sprintf(format, args...))
}

// recordOnPage records a method of the page.
func (c *call) recordOnPage(format string, args ...any) {
	c.record("await "+thisPage+"."+format+";", args...)
}

// recordGap notes something that a test cannot repeat.
func (c *call) recordGap(what string) {
	c.record("%s%s", gapComment, strings.Join(strings.Fields(what), " ")) // no kind of line break may end the comment
}

// locatorOf describes an element before the call changes it. Without that, the test has a gap; the call goes on.
func (c *call) locatorOf(ctx context.Context, element *browser.Element, field bool) browser.Locator {
	locator, err := element.Locator(ctx, field)
	if err != nil {
		c.recorded.lost = true
	}
	locator.Code = thisPage + "." + locator.Code
	return locator
}

// recordOn records a method of an element.
func (c *call) recordOn(ctx context.Context, element *browser.Element, method string) {
	c.record("await %s.%s;", c.locatorOf(ctx, element, false).Code, method)
}

// quote writes a JavaScript string or list.
func quote(value any) string {
	var encoded strings.Builder
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // strings cannot fail
	return strings.TrimSpace(encoded.String())
}

// settings writes a JavaScript object of those properties that are not empty, or nothing.
func settings(properties ...string) string {
	if joined := lines(properties...); joined != "" {
		return "{ " + strings.ReplaceAll(joined, "\n", ", ") + " }"
	}
	return ""
}

func when(condition bool, format string, args ...any) string {
	if !condition {
		return ""
	}
	return fmt.Sprintf(format, args...)
}

func position(name string, at browser.Offset, in browser.Locator) string {
	x, y := int(in.Width/2), int(in.Height/2)
	return when(at != browser.Offset{}, "%s: { x: %d, y: %d }", name, *cmp.Or(at.X, &x), *cmp.Or(at.Y, &y))
}

var (
	quotedName    = regexp.MustCompile(`"(.*)"`)
	notInVariable = regexp.MustCompile(`[^A-Z0-9]+`)
)

// literal writes a text, or for a secret the environment variable that is to hold it, named after a label.
func (c *call) literal(text string, secret bool, label string) string {
	r := &c.session.recording
	if r.variables[text] == "" && (text == "" || !secret && c.session.Redact(text) == text) {
		return quote(text)
	}
	if match := quotedName.FindStringSubmatch(label); match != nil {
		label = match[1]
	} else if strings.HasPrefix(label, "<") {
		label = ""
	}
	words := notInVariable.ReplaceAllString(strings.ToUpper(c.session.Redact(label)), "_")
	return "process.env." + r.variableFor(text, "TEST_"+cmp.Or(strings.Trim(words[:min(len(words), 30)], "_"), "SECRET"))
}

func (c *call) recordClick(ctx context.Context, element *browser.Element, click browser.Click) {
	locator, method := c.locatorOf(ctx, element, false), "click"
	if click.Count == 2 {
		method = "dblclick"
	}
	c.record("await %s.%s(%s);", locator.Code, method, settings(
		when(click.Count > 2, "clickCount: %d", click.Count),
		when(cmp.Or(click.Button, "left") != "left", "button: %q", click.Button),
		position("position", click.Offset, locator),
	))
}

func (c *call) recordTyping(field browser.Locator, element *browser.Element, typing browser.Typing) {
	text := c.literal(typing.Text, element.Secret, element.Label)
	adds := !typing.Clear && !field.Empty
	switch {
	case field.Entry == "":
		c.recordGap("typing into " + element.Label)
	case field.Entry == "paste" || adds:
		c.record("await %s.press(%q);", field.Code, map[bool]string{true: "ControlOrMeta+a", false: "Control+End"}[typing.Clear])
		c.recordOnPage("keyboard.%s(%s)", map[bool]string{true: "type", false: "insertText"}[field.Entry == "keys"], text)
	case field.Entry == "keys" && typing.Text != "":
		if !field.Empty {
			c.record("await %s.clear();", field.Code)
		}
		c.record("await %s.pressSequentially(%s);", field.Code, text)
	default:
		c.record("await %s.fill(%s);", field.Code, text)
	}
	c.recorded.focus = when(typing.Leave, "%s", field.Code)
}

func (c *call) recordKey(ctx context.Context, element *browser.Element, key browser.Key) {
	held := func(modifier int, name string) string { return when(key.Modifiers&modifier != 0, "%s+", name) }
	chord := held(browser.Control, "Control") + held(browser.Alt, "Alt") + held(browser.Meta, "Meta") + held(browser.Shift, "Shift")
	typesSecret := element.Secret && len([]rune(key.Name)) == 1 && key.Modifiers&^browser.Shift == 0
	name := quote(chord + key.Name)
	if typesSecret {
		name = "process.env." + c.session.recording.variableFor(name, "TEST_KEY")
	}
	if element.Label == "the page" {
		c.recordOnPage("keyboard.press(%s)", name)
		return
	}
	c.recordOn(ctx, element, "press("+name+")")
}

func (c *call) recordDrag(ctx context.Context, source *browser.Element, grip browser.Offset, destination *browser.Element, drop browser.Offset) {
	from, to := c.locatorOf(ctx, source, false), c.locatorOf(ctx, destination, false)
	c.record("await %s.dragTo(%s, %s);", from.Code, to.Code, settings(position("sourcePosition", grip, from), position("targetPosition", drop, to), "steps: 5"))
}

// recordChoice records the options that a <select> has been left with.
func (c *call) recordChoice(list browser.Locator, element *browser.Element, labels []string) {
	options := make([]string, len(labels))
	for i, label := range labels {
		options[i] = settings("label: " + c.literal(label, element.Secret, element.Label))
	}
	chosen := strings.Join(options, ", ")
	if len(options) != 1 {
		chosen = "[" + chosen + "]"
	}
	c.record("await %s.selectOption(%s);", list.Code, chosen)
}

func (c *call) recordUpload(ctx context.Context, element *browser.Element, files []localFile) {
	paths := make([]string, len(files))
	for i, file := range files {
		paths[i] = file.name() // no result names a folder outside the workspace
		if inside, err := filepath.Rel(c.session.absolute("."), file.given); err == nil && filepath.IsLocal(inside) {
			paths[i] = filepath.ToSlash(inside)
		}
	}
	input := c.locatorOf(ctx, element, true)
	if input.Entry == "files" {
		c.record("await %s.setInputFiles(%s);", input.Code, quote(paths))
		return
	}
	c.record(`await Promise.all([%s.waitForEvent("filechooser").then((chooser) => chooser.setFiles(%s)), %s.click()]);`, thisPage, quote(paths), input.Code)
}

func (c *call) recordEmulation(before, now browser.Emulation) {
	if now.Width != before.Width || now.Height != before.Height {
		c.recordOnPage("setViewportSize({ width: %d, height: %d })", cmp.Or(now.Width, 1280), cmp.Or(now.Height, 720))
	}
	if now.ColorScheme != before.ColorScheme || now.ReducedMotion != before.ReducedMotion {
		motion := map[bool]string{true: "reduce", false: "no-preference"}[now.ReducedMotion]
		c.recordOnPage("emulateMedia({ colorScheme: %q, reducedMotion: %q })", cmp.Or(now.ColorScheme, "light"), motion)
	}
	if (now.Network == "offline") != (before.Network == "offline") {
		c.recordOnPage("context().setOffline(%t)", now.Network == "offline")
	}
}

// patternOf writes a regular expression for a part of an address, in which * may stand for any text.
func patternOf(part string, wild bool) string {
	pattern := regexp.QuoteMeta(part)
	if wild {
		pattern = strings.ReplaceAll(pattern, `\*`, ".*")
	}
	return "new RegExp(" + quote(pattern) + ")"
}

func (c *call) recordMock(mock browser.Mock) {
	answer := "route.continue()"
	if mock.Abort {
		answer = "route.abort()"
	} else if mock.Status != 0 {
		body := when(mock.Body != "", "body: %s", c.literal(mock.Body, false, "BODY"))
		kind := when(json.Valid([]byte(mock.Body)), `contentType: "application/json"`)
		answer = "route.fulfill(" + settings(fmt.Sprint("status: ", mock.Status), kind, body) + ")"
	}
	if mock.Delay > 0 {
		answer = fmt.Sprintf("setTimeout(() => %s, %d)", answer, mock.Delay.Milliseconds())
	}
	c.recordOnPage("route(%s, (route) => %s)", patternOf(mock.Pattern, true), answer)
}

var needsFunction = regexp.MustCompile(`\b(await|return)\b`)

func (c *call) recordScript(code string) {
	if needsFunction.MatchString(code) {
		code = "(async () => {" + code + "\n})()"
	}
	c.recordOnPage("evaluate(%s)", c.literal(code, false, "SCRIPT"))
}

// recordAnswer gives a dialog's answer to the step that opened it.
func (c *call) recordAnswer(tab *browser.Tab, dialog *browser.Dialog, action, text string) {
	argument := ""
	if dialog.Type == "prompt" && action == "accept" {
		argument = c.literal(text, asksForSecret.MatchString(dialog.Message), "ANSWER")
	}
	opener := c.session.recording.lastAction(tab.ID)
	opener.answers = append(opener.answers, action+"("+argument+")")
}
