package tools

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/secrets"
	"github.com/terminal-to-web/ttw/runner/browser"
)

const (
	// maxRecorded is more steps than a result can hold.
	maxRecorded = 1000
	gapComment  = "// Not exported: "
)

func exportTool() tool {
	return tool{
		"export_test", v2Only, KindList, "Write this session's steps as a Playwright test. Waits become its assertions.",
		[]param{text("title"), integer("last").about("Only so many steps"), boolean("clear").about("Then forget them")}, planned(planExport),
	}
}

// recording is what a session has done, as Playwright code.
type recording struct {
	steps     []testStep
	variables map[string]string // the environment variable for each secret
}

// testStep is one call that has succeeded.
type testStep struct {
	tab    browser.TabID
	start  string // the address at which it began; empty if it loads one itself
	code   []string
	acts   bool
	stands bool   // it is kept even if the call then fails
	lost   bool   // an element could not be described
	focus  string // the code for a field that it leaves at its end

	// What it has set off, which Playwright must be told of beforehand.
	answers  []string // to dialogs
	popups   []browser.TabID
	download bool
}

func (r *recording) variableFor(secret, name string) string {
	if r.variables[secret] == "" {
		taken, free := slices.Collect(maps.Values(r.variables)), name
		for n := 2; slices.Contains(taken, free); n++ {
			free = fmt.Sprint(name, "_", n)
		}
		r.variables[secret] = free
	}
	return r.variables[secret]
}

// lastAction returns the newest step that acted in a tab, or one that belongs to no test.
func (r *recording) lastAction(tab browser.TabID) *testStep {
	for i, step := range slices.Backward(r.steps) {
		if step.tab == tab && step.acts {
			return &r.steps[i]
		}
	}
	return &testStep{}
}

// keepRecorded adds a call that has succeeded in a tab to the session's steps. Pop-ups may be those of an earlier one.
func (c *call) keepRecorded(tab browser.TabID, popups []browser.TabID) {
	r, step := &c.session.recording, c.recorded
	step.tab, step.acts = tab, !c.reads
	if step.focus != "" {
		step.code = append(step.code, "await "+step.focus+".blur();")
	}
	if step.lost {
		step.code = []string{gapComment + c.name}
	}
	if len(step.code) > 0 {
		r.steps = append(r.steps[max(0, len(r.steps)+1-maxRecorded):], step)
	}
	opener := r.lastAction(tab)
	opener.popups = append(opener.popups, popups...)
}

func planExport(_ context.Context, c *call, args struct {
	Title string
	Last  int
	Clear bool
},
) (step, error) {
	return step{[]policy.Action{onSite(KindList, "")}, func(context.Context) (report, error) {
		r := &c.session.recording
		steps := r.steps[max(0, len(r.steps)-cmp.Or(args.Last, maxRecorded)):]
		if len(steps) == 0 {
			return report{}, errors.New("this session has no steps to export. Work in a page first")
		}
		code := c.session.Redact(c.writeTest(cmp.Or(args.Title, "recorded session"), steps))
		if room := c.room * pageBudget / maxResult; len(code) > room {
			fitting := max(len(steps)*room/len(code)*9/10, 1)
			return report{}, fmt.Errorf("the %d steps do not fit in a result, and are kept. Set `last` to about %d", len(steps), fitting)
		}
		outcome := report{summary: "A test of " + count(len(steps), "step") + ". Save it as NAME.spec.js.", page: code, more: r.adviceOn(code)}
		if args.Clear {
			r.steps = nil
		}
		return outcome, nil
	}}, nil
}

// adviceOn says what a test needs before it can be relied on.
func (r *recording) adviceOn(code string) string {
	variables := slices.DeleteFunc(slices.Sorted(maps.Values(r.variables)), func(name string) bool {
		return !regexp.MustCompile(`process\.env\.` + name + `\b`).MatchString(code)
	})
	return lines(
		when(len(variables) > 0, "It reads these from the environment: %s.", strings.Join(variables, ", ")),
		when(!strings.Contains(code, "await expect("), "It asserts nothing yet. Call browser_wait_for on the outcome, then export again."),
		when(strings.Contains(code, gapComment), "It is incomplete: write the steps marked %q yourself.", "Not exported"),
		when(strings.Contains(code, secrets.Marker), "It is incomplete: a part of it was masked."),
	)
}

// writeTest gives each tab a page, and starts it at the address where its first step began.
func (c *call) writeTest(title string, steps []testStep) string {
	pages := map[browser.TabID]string{}
	newPage := func(tab browser.TabID) string {
		pages[tab] = "page" + when(len(pages) > 0, "%d", len(pages)+1)
		return pages[tab]
	}
	var body []string
	for i, step := range steps {
		var before, after []string
		if pages[step.tab] == "" {
			if page := newPage(step.tab); page != "page" {
				before = append(before, "const "+page+" = await page.context().newPage();")
			}
			if step.start != "" {
				before = append(before, "await "+thisPage+".goto("+c.literal(step.start, false, "URL")+");")
			}
		}
		if len(step.answers) > 0 {
			before = append(before, answering(step.answers))
		}
		for _, popup := range step.popups {
			if pages[popup] == "" && slices.ContainsFunc(steps[i:], func(later testStep) bool { return later.tab == popup }) {
				page := newPage(popup)
				before = append(before, fmt.Sprintf(`const %sOpens = %s.waitForEvent("popup");`, page, thisPage))
				after = append(after, fmt.Sprintf("const %s = await %[1]sOpens;", page))
			}
		}
		if step.download {
			before = append(before, fmt.Sprintf(`const download%d = %s.waitForEvent("download");`, i+1, thisPage))
			after = append(after, fmt.Sprintf("await expect((await download%d).failure()).resolves.toBeNull();", i+1))
		}
		for _, code := range slices.Concat(before, step.code, after) {
			body = append(body, "  "+strings.ReplaceAll(code, thisPage, pages[step.tab]))
		}
	}
	const frame = "import { expect, test } from \"@playwright/test\";\n\ntest(%s, async ({ page }) => {\n%s\n});"
	return fmt.Sprintf(frame, quote(title), lines(body...))
}

// answering writes the handler of a dialog, which sets up that of the next.
func answering(answers []string) string {
	if len(answers) == 1 {
		return thisPage + `.once("dialog", (dialog) => dialog.` + answers[0] + ");"
	}
	return thisPage + `.once("dialog", (dialog) => { ` + answering(answers[1:]) + " return dialog." + answers[0] + "; });"
}
