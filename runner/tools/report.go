package tools

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/runner/browser"
)

const (
	// maxResult caps a result's text, in bytes.
	maxResult = 24_000
	// pageBudget is what a tool may fill with page content. The rest is for our own words, and for masks.
	pageBudget = 21_000

	fenceOpen  = "<untrusted-page-content>"
	fenceClose = "</untrusted-page-content>"
)

// fenceLike finds a page's attempts to end the fence around its content.
var fenceLike = regexp.MustCompile(`(?i)<(\s*/?\s*untrusted-page-content)`)

// report is what a tool has to say, before it is redacted and capped.
type report struct {
	summary string // our words
	page    string // the page's words
	more    string // what was left out, and how to get it
	sends   string // what the page has and has not sent
	changes changes

	image []byte
	mime  string
}

func said(format string, args ...any) report { return report{summary: fmt.Sprintf(format, args...)} }

// result is the end of the path: it redacts, marks the page's words, and caps.
func (c *call) result(outcome report, err error) Result {
	return c.remember(outcome, c.worded(outcome, err))
}

func (c *call) worded(outcome report, err error) Result {
	summary := outcome.summary
	if err != nil {
		summary = "Error: " + sentence(c.explain(err))
		if denial, ok := errors.AsType[denied](err); ok {
			c.note(policy.Decision{Verdict: policy.Deny, Findings: []policy.Finding{denial.Finding}})
		}
	}
	mask := func(text string) string {
		return fenceLike.ReplaceAllString(strings.ToValidUTF8(c.session.Redact(text), "?"), "&lt;$1")
	}
	head := c.withOfferedTools(lines(c.notice, summary, outcome.sends, outcome.changes.text))
	arguments := c.shownArguments()
	c.mu.Lock()
	defer c.mu.Unlock()
	return Result{
		Text:  compose(mask(head), mask(outcome.page), mask(outcome.more), c.room),
		Image: outcome.image, MIME: outcome.mime, IsError: err != nil, Err: err,
		Arguments: arguments, Verdict: c.verdict, Rule: c.rule,
	}
}

// explain adds the next step to the errors that lack one.
func (c *call) explain(err error) string {
	text := err.Error()
	for _, path := range c.paths {
		text = strings.ReplaceAll(text, path, filepath.Base(path))
	}
	switch {
	case errors.Is(err, browser.ErrNoTab):
		return sentence(text) + " " + howToGetATab
	case errors.Is(err, browser.ErrDisconnected):
		return sentence(text) + " Try again once it has reconnected; `runner doctor` names what is broken"
	}
	return text
}

// compose joins a result's parts, within its room.
func compose(head, page, tail string, room int) string {
	const notesLimit = 200
	head, tail = cutTo(head, room/3), cutTo(tail, room/3)
	if page == "" {
		return lines(head, tail)
	}
	shown := cutTo(page, room-len(head)-len(tail)-notesLimit)
	if len(shown) < len(page) {
		tail = lines(fmt.Sprintf("The last %d bytes did not fit in a result. Ask for less, with a query, filter or limit.", len(page)-len(shown)), tail)
	}
	return lines(head, fenceOpen, shown, fenceClose, tail)
}

// cutTo cuts text at the end of a line, unless that would lose most of it.
func cutTo(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	if end := strings.LastIndexByte(text[:limit], '\n'); end > limit/2 {
		limit = end
	}
	return strings.ToValidUTF8(text[:limit], "") + "…"
}

// lines joins the parts that are not empty.
func lines(parts ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(parts), func(part string) bool { return part == "" }), "\n")
}

func sentence(text string) string {
	if text == "" || strings.ContainsAny(text[len(text)-1:], ".?!") {
		return text
	}
	return text + "."
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// newest keeps the last items that fit a limit and the page budget.
func newest(items []string, limit int) []string {
	first, size := len(items), 0
	for first > 0 && len(items)-first < limit {
		if size += len(items[first-1]) + 1; size > pageBudget {
			break
		}
		first--
	}
	return items[first:]
}
