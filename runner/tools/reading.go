package tools

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/runner/browser"
)

const maxFound = 20

func readingTools() []tool {
	maxChars := []param{integer("max_chars").or(20_000).within(1, 20_000)}
	return []tool{
		{
			"snapshot", v2Only, KindRead,
			"List the elements and text of the page, or of a target. A target is a ref, a CSS selector, or a name or visible text, " +
				"perhaps with a role. Actions show what changed (+ ~ -), so few need a snapshot after them.",
			withTarget(
				integer("maxElements").or(200).within(1, 500).about("For each frame"),
				text("query").about("Keep only lines and rows with this text"),
				text("cursor").about("From the last snapshot, to go on"),
			),
			planned(planSnapshot),
		},
		{
			"get_page_context", always, KindRead, "Get the page's title, URL, metadata, headings and text.",
			[]param{integer("max_chars").or(7000).within(1, 12_000)}, planned(planPageContext),
		},
		{
			"get_element", legacyOnly, KindRead, "Get an element's rect, attributes, computed styles and text.",
			[]param{text("selector").must()}, planned(planGetElement),
		},
		{
			"get_element", v2Only, KindRead, "Get a target's rect, attributes, computed styles and text.",
			withTarget(list("properties", text("")).about("CSS properties, to show each with its winning rule")), planned(planGetElement),
		},
		{
			"find_element", always, KindRead, "Find up to 20 elements by CSS selector, text or ARIA role, each with its own selector.",
			[]param{text("selector"), text("text"), text("role")}, planned(planFindElement),
		},
		{"read_page_interactive", v2Only, KindRead, "List only the page's controls, with refs and selectors.", maxChars, planReadPage("controls")},
		{"read_page_all", v2Only, KindRead, "List the page's elements and text, up to a size.", maxChars, planReadPage("all")},
		{"get_selected_text", v2Only, KindRead, "Get the text that is selected on the page.", nil, planned(planSelectedText)},
		{"extract_links", v2Only, KindRead, "List the page's visible links with their full URLs.", nil, planned(planLinks)},
	}
}

// reading plans a read of the current page and its frames.
func (c *call) reading(ctx context.Context, read func(context.Context, browser.Frames) (report, error)) (step, error) {
	top, err := c.page(ctx)
	if err != nil {
		return step{}, err
	}
	return step{[]policy.Action{onSite(KindRead, top.Origin)}, func(ctx context.Context) (report, error) {
		frames, err := c.frames(ctx, top)
		if err != nil {
			return report{}, err
		}
		outcome, err := read(ctx, frames)
		outcome.more = lines(outcome.more, framesNote(frames))
		return outcome, err
	}}, nil
}

// gather runs one reading method in each document, and passes over a frame that has gone meanwhile.
func gather[T any](ctx context.Context, frames browser.Frames, method string, args browser.Args, use func(*browser.Document, T)) error {
	for i, document := range frames.Documents {
		var value T
		if err := document.Read(ctx, method, args, &value); err == nil {
			use(document, value)
		} else if i == 0 || !errors.Is(err, browser.ErrGone) {
			return err
		}
	}
	return nil
}

type pageFacts struct {
	URL, Title, State  string
	Metadata, Headings []string
}

func (c *call) heading(facts pageFacts) string {
	return lines("Title: "+facts.Title, "URL: "+c.shortAddress(facts.URL))
}

// outlined plans a walk of the page. The hint says how to get what a cursor points at.
func (c *call) outlined(ctx context.Context, o outline, hint func(cursor) string) (step, error) {
	return c.reading(ctx, func(ctx context.Context, frames browser.Frames) (report, error) {
		var facts pageFacts
		if err := frames.Documents[0].Read(ctx, "pageFacts", browser.Args{"outline": o.mode == "text"}, &facts); err != nil {
			return report{}, err
		}
		body, next, err := c.walk(ctx, frames, o)
		outcome := report{page: lines(c.heading(facts), lines(facts.Metadata...))}
		if len(facts.Headings) > 0 {
			outcome.page = lines(outcome.page, "Headings:", lines(facts.Headings...))
		}
		if o.mode == "text" {
			body = lines("Text:", body)
		}
		outcome.page = lines(outcome.page, body)
		if next.String() != "" {
			outcome.more = "The rest of the page was left out. " + hint(next)
		} else if body == "" && o.query != "" {
			outcome.more = "Nothing on the page has that text. Try a shorter query, or none."
		}
		return outcome, err
	})
}

func howToGoOn(next cursor) string {
	return fmt.Sprintf("Call browser_snapshot with cursor %q to go on, or with a query to search it.", next)
}

func planSnapshot(ctx context.Context, c *call, args struct {
	target
	MaxElements   int
	Query, Cursor string
},
) (step, error) {
	from, err := parseCursor(args.Cursor)
	if err != nil {
		return step{}, err
	}
	o := outline{mode: "all", query: args.Query, maxElements: args.MaxElements, maxBytes: pageBudget, from: from}
	if args.given() {
		return c.outlinedPart(ctx, args.target, o)
	}
	if args.Query == "" {
		return c.outlined(ctx, o, howToGoOn)
	}
	return c.outlined(ctx, o, func(next cursor) string {
		return fmt.Sprintf("Repeat the query with cursor %q to go on, or narrow it.", next)
	})
}

// outlinedPart plans a walk of one element, and of the frames in it.
func (c *call) outlinedPart(ctx context.Context, t target, o outline) (step, error) {
	element, err := c.resolve(ctx, t)
	if err != nil {
		return step{}, err
	}
	o.within = element.ID
	return step{[]policy.Action{onElement(KindRead, element)}, func(ctx context.Context) (report, error) {
		frames, err := c.frames(ctx, element.Document)
		if err == nil {
			frames, err = frames.Within(ctx, element)
		}
		if err != nil {
			return report{}, err
		}
		body, next, err := c.walk(ctx, frames, o)
		outcome := report{page: body, more: framesNote(frames)}
		if next.String() != "" {
			outcome.more = lines(fmt.Sprintf("The rest was left out. Repeat the call with cursor %q to go on.", next), outcome.more)
		} else if body == "" {
			outcome.summary = "There is nothing to show in " + element.Label + "."
		}
		return outcome, err
	}}, nil
}

type sizeArgs struct {
	MaxChars int `json:"max_chars"`
}

func planReadPage(mode string) planner {
	return planned(func(ctx context.Context, c *call, args sizeArgs) (step, error) {
		o := outline{mode: mode, selectors: mode == "controls", maxElements: math.MaxInt32, maxBytes: args.MaxChars}
		if mode == "all" {
			return c.outlined(ctx, o, howToGoOn)
		}
		return c.outlined(ctx, o, func(cursor) string { return "Use browser_snapshot with a query to reach it." })
	})
}

func planPageContext(ctx context.Context, c *call, args sizeArgs) (step, error) {
	return c.outlined(ctx, outline{mode: "text", maxBytes: args.MaxChars}, func(cursor) string {
		if c.v2 {
			return "Raise max_chars (up to 12000), or use browser_snapshot with a query or cursor."
		}
		return "Raise max_chars (up to 12000), or use browser_find_element and browser_get_element."
	})
}

func planGetElement(ctx context.Context, c *call, args struct {
	target
	Properties []string
},
) (step, error) {
	element, err := c.resolve(ctx, args.target)
	if err != nil {
		return step{}, err
	}
	return step{[]policy.Action{onElement(KindRead, element)}, func(ctx context.Context) (outcome report, err error) {
		if err = element.Document.Read(ctx, "elementDetail", element.Args(nil), &outcome.page); err != nil || len(args.Properties) == 0 {
			return outcome, err
		}
		styles, err := element.Styles(ctx, args.Properties[:min(len(args.Properties), 50)])
		for _, style := range styles {
			outcome.page += fmt.Sprintf("\n%s: %s (%s)", style.Property, cmp.Or(style.Value, "no value"), cmp.Or(style.Rule, "no rule sets it"))
		}
		return outcome, err
	}}, nil
}

func planFindElement(ctx context.Context, c *call, args struct{ Selector, Text, Role string }) (step, error) {
	if args.Selector == "" && args.Text == "" && args.Role == "" {
		return step{}, errors.New("there is nothing to look for. Give a selector, a text or a role")
	}
	query := browser.Args{"selector": args.Selector, "text": args.Text, "role": args.Role, "limit": maxFound}
	return c.reading(ctx, func(ctx context.Context, frames browser.Frames) (report, error) {
		var shown []string
		total := 0
		err := gather(ctx, frames, "search", query, func(document *browser.Document, found struct {
			Lines []line
			Total int
		},
		) {
			total += found.Total
			for _, l := range found.Lines[:min(len(found.Lines), maxFound-len(shown))] {
				shown = append(shown, c.render(document, l))
			}
		})
		outcome := report{summary: "Found " + count(total, "element") + ".", page: lines(shown...)}
		if total > len(shown) {
			outcome.more = fmt.Sprintf("Only the first %d are shown. Narrow the search to reach the others.", len(shown))
		}
		return outcome, err
	})
}

func planSelectedText(ctx context.Context, c *call, _ noArgs) (step, error) {
	return c.reading(ctx, func(ctx context.Context, frames browser.Frames) (outcome report, err error) {
		err = gather(ctx, frames, "selectedText", nil, func(_ *browser.Document, text string) { outcome.page = lines(outcome.page, text) })
		if outcome.page == "" {
			outcome.summary = "No text is selected."
		}
		return outcome, err
	})
}

func planLinks(ctx context.Context, c *call, _ noArgs) (step, error) {
	return c.reading(ctx, func(ctx context.Context, frames browser.Frames) (report, error) {
		var all []string
		err := gather(ctx, frames, "links", nil, func(_ *browser.Document, links []string) { all = append(all, links...) })
		outcome := report{summary: "Found " + count(len(all), "link") + ".", page: lines(all...)}
		if len(outcome.page) > pageBudget {
			outcome.more = "Use browser_snapshot with a query to reach the other links."
		}
		return outcome, err
	})
}
