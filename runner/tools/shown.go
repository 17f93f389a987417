package tools

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/runner/browser"
)

const (
	// changesBudget is the size of an action's result, in bytes. Our own words may take the page's share down to leastChanges.
	changesBudget = 2000
	leastChanges  = 1000
	longestChange = 500
	goneShown     = 3
	frameLineSize = 130 // what a line of a frame is likely to take, with the frame's address

	// restLimit is how long a page that keeps loading more is waited for.
	restLimit = 3 * time.Second
)

// showsChanges reports whether a tool's result shows how the page has changed.
func (c *call) showsChanges(t tool, outcome report, err error) bool {
	if browser.IsCutOff(err) || err != nil && t.kind == KindNavigate {
		return false
	}
	if t.kind.ReadOnly() { // the last step of a batch shows what the others have done, unless it has read the page itself
		return t.name == "wait_for" || t.name == "wait_for_element" || c.followsStep && !c.precedesStep && outcome.page == ""
	}
	return !slices.Contains([]string{"measure_page", "mock_request", "group_tabs", "close_tab"}, t.name)
}

// comeToRest lets the page finish what the call has set off. It reports whether the page answers.
func (c *call) comeToRest(ctx context.Context) bool {
	defer c.inTab.AwaitHeld(ctx)
	typed := c.name == namePrefix+"type" || c.name == namePrefix+"fill_form"
	for end := time.Now().Add(restLimit); c.inTab.Answers(); typed = false {
		still := false
		top, err := c.page(ctx)
		if err == nil {
			still, err = top.Rest(ctx, typed)
		}
		if err == nil && still {
			return true
		}
		if err != nil && !pageMoved(err) {
			break
		}
		if time.Now().After(end) {
			c.restless = true
			return err == nil
		}
	}
	if c.inTab.MayBeClosing() {
		c.inTab.AwaitClosed(ctx)
	}
	return false
}

// mayRead reports whether a site's text may be shown with no question to a person.
func (c *call) mayRead(ctx context.Context, origin string) bool {
	read := onSite(KindRead, origin)
	decision := c.decide(ctx, read)
	granted := decision.Verdict == policy.Allow ||
		decision.Verdict == policy.Defer && (c.hasPassed(origin) || c.gate.Granted(c.question(decision, read)))
	return granted && c.checkHardLimits(ctx, origin) == nil
}

// difference is how a document differs from what was last shown of it. Of a new one it has all lines.
type difference struct {
	NeedsProbe       bool // it has frames or custom elements, so ask again
	Fresh, TooLong   bool
	Lines, Gone      []line
	Count, GoneCount int // of all such lines
	Redrawn          int // lines that read the same, and whose refs are stale

	document *browser.Document
}

// compare returns the differences of the current page and its frames, or nil if they may not or cannot be had.
func (c *call) compare(ctx context.Context) []difference {
	if tab := c.session.current(); tab == nil || !tab.Answers() {
		return nil
	}
	top, err := c.page(ctx)
	if err != nil || !c.mayRead(ctx, top.Origin) {
		return nil
	}
	ctx = browser.Permit(ctx)
	var all []difference
	add := func(document *browser.Document, d difference) {
		d.document = document
		all = append(all, d)
	}
	args := browser.Args{"hovered": c.name == namePrefix+"hover"}
	err = gather(ctx, browser.Frames{Documents: []*browser.Document{top}}, "changes", args, add)
	if err == nil && all[0].NeedsProbe {
		var frames browser.Frames
		if frames, err = c.frames(ctx, top); err == nil {
			all, args["probed"] = nil, true
			err = gather(ctx, frames, "changes", args, add)
		}
	}
	if err != nil {
		return nil
	}
	return all
}

// notesSize is room for the fence, and for the note on what was left out.
const notesSize = 200

// withChanges adds differences to a report, as far as they fit.
func (c *call) withChanges(outcome report, differences []difference) report {
	plain := outcome.changes.plain
	if plain != nil {
		plain.Content = plain.Content || slices.ContainsFunc(differences, func(d difference) bool { return !d.Fresh && d.Count+d.GoneCount > 0 })
		idle := !plain.Content && plain.Requests == 0 && c.kind != KindEvaluate // nothing watches what a script changes
		if !c.precedesStep || idle {
			outcome.changes.text = lines(describeEffect(*plain), outcome.changes.text)
		}
	}
	if differences == nil {
		return outcome
	}
	c.session.refs.prune()
	left := max(changesBudget-notesSize-len(outcome.summary)-len(outcome.sends)-len(outcome.changes.text)-len(outcome.page), leastChanges)
	var sections, notes []string
	omitted := 0
	for i, d := range differences {
		share := left
		for _, later := range differences[i+1:] {
			share -= min(later.Count*frameLineSize, left/3)
		}
		share = max(share, left*2/3)
		head := ""
		if i > 0 {
			head = "In the frame " + cutTo(c.session.Redact(d.document.URL), 100)
		}
		section, shown := c.fitDifference(d, share-len(head))
		if section != "" {
			section = lines(head, section)
		}
		sections, left, omitted = append(sections, section), left-len(section), omitted+d.Count-shown
		if d.Redrawn > 0 {
			notes = append(notes, fmt.Sprintf("%d lines were drawn anew, so their refs are stale; their names still work.", d.Redrawn))
		}
	}
	page := lines(sections...)
	switch {
	case omitted > 0:
		notes = append(notes, fmt.Sprintf("Left out: %s. %s for more.", count(omitted, "line"), c.howToLook()))
	case slices.ContainsFunc(differences, func(d difference) bool { return d.TooLong }):
		notes = append(notes, "Only the start of this long page was compared.")
	case page == "" && plain != nil && plain.Content:
		notes = append(notes, "Its text and controls read as before.")
	}
	if c.restless {
		notes = append(notes, "The page is still loading more.")
	}
	if outcome.page != "" && page != "" {
		page = lines("On the page:", page)
	}
	outcome.page, outcome.more = lines(outcome.page, page), lines(outcome.more, lines(notes...))
	return outcome
}

// fitDifference renders the most useful lines that fit in a size, and says how many of d.Lines that is.
func (c *call) fitDifference(d difference, size int) (text string, shown int) {
	var gone []string
	for _, l := range c.maskedLines(d.document, d.Gone) {
		if len(gone) < goneShown {
			gone = append(gone, "- "+cutTo(l, 80))
		}
	}
	if len(d.Gone) > len(gone) {
		gone = append(gone, fmt.Sprintf("- … %d lines in all", d.GoneCount))
	}
	tail := lines(gone...)
	if len(tail) > size {
		tail = ""
	}
	size -= len(tail)
	masked := c.maskedLines(d.document, d.Lines)
	order := make([]int, len(masked))
	for i := range order {
		order[i] = i
	}
	if len(masked) == len(d.Lines) { // unless a mask has taken line breaks with it
		slices.SortStableFunc(order, func(a, b int) int { return d.Lines[a].Rank - d.Lines[b].Rank })
	}
	kept := make([]string, len(masked))
	for n, i := range order {
		l := cutTo(masked[i], longestChange)
		if size -= len(l) + 1; size < 0 {
			return lines(lines(kept...), tail), n
		}
		kept[i] = l
	}
	return lines(lines(kept...), tail), len(d.Lines)
}

// maskedLines masks lines together and before any is cut, as a part of a secret would not be known as one.
func (c *call) maskedLines(document *browser.Document, all []line) []string {
	if len(all) == 0 {
		return nil
	}
	return strings.Split(c.session.Redact(c.renderAll(document, all)), "\n")
}
