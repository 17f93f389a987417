package tools

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/terminal-to-web/ttw/runner/browser"
)

func locatorParams() []param {
	return []param{text("ref"), text("selector"), text("role"), text("name"), boolean("exact")}
}

// targetObject declares a target given as an object. Its kind follows from its fields, so it may be left out.
func targetObject(name string, others ...param) param {
	return object(name, slices.Concat([]param{choice("kind", "ref", "selector", "role")}, locatorParams(), others)...)
}

// withTarget declares a target, flat or as an object, before other parameters.
func withTarget(others ...param) []param {
	return slices.Concat(locatorParams(), []param{targetObject("target")}, others)
}

// locator names an element by ref, by selector, by role and name, or by the text that it shows.
type locator struct {
	Ref, Selector, Role, Name string
	Exact                     bool
}

// target is the arguments that withTarget declares.
type target struct {
	locator
	Target *locator

	isField bool // whether a value is to go into it
}

func (t target) given() bool { return t.locator.given() || t.Target != nil && t.Target.given() }

func (l locator) given() bool { return l.Ref != "" || l.Selector != "" || l.Role != "" || l.Name != "" }

// one returns the locator, whichever way it was given.
func (t target) one() (locator, error) {
	l := t.locator
	if t.Target != nil && t.Target.given() {
		if l.given() && l != *t.Target {
			return l, errors.New("the target is given twice, and differently. Give either `target` or the flat fields")
		}
		l = *t.Target
	}
	if refSyntax.MatchString(l.Selector) && l.Ref == "" {
		l.Ref, l.Selector = l.Selector, ""
	}
	switch {
	case l.Ref != "" && l.Selector != "":
		return l, errors.New("the target has both a ref and a selector. Give one of them")
	case l.Ref == "" && strings.TrimSpace(l.Selector) == "" && l.Role == "" && strings.TrimSpace(l.Name) == "":
		return l, errors.New("the target is missing. Give a ref, a selector, or a name")
	}
	return l, nil
}

func (l locator) query() browser.Query {
	return browser.Query{Selector: l.Selector, Role: l.Role, Name: l.Name, Exact: l.Exact}
}

func (l locator) String() string {
	var parts []string
	for _, part := range [][2]string{{"ref", l.Ref}, {"selector", l.Selector}, {"role", l.Role}, {"name", l.Name}} {
		if part[1] != "" {
			parts = append(parts, fmt.Sprintf("%s %q", part[0], part[1]))
		}
	}
	return strings.Join(parts, ", ")
}

// resolve finds the one element that a target names on the current page.
func (c *call) resolve(ctx context.Context, t target) (*browser.Element, error) {
	l, err := t.one()
	if err != nil {
		return nil, err
	}
	if c.followsStep {
		return c.awaitTarget(ctx, l, t.isField)
	}
	return c.find(ctx, l, t.isField)
}

func (c *call) find(ctx context.Context, l locator, isField bool) (*browser.Element, error) {
	top, err := c.page(ctx)
	if err != nil {
		return nil, err
	}
	if l.Ref != "" {
		return c.recall(ctx, l.Ref, top, isField)
	}
	frames, err := c.frames(ctx, top)
	if err != nil {
		return nil, err
	}
	query := l.query()
	query.Field = isField
	element, err := c.locate(ctx, l, query, frames.Documents)
	if err != nil {
		return nil, err
	}
	return element, c.screenAround(ctx, element.Document)
}

func (c *call) recall(ctx context.Context, ref string, top *browser.Document, isField bool) (*browser.Element, error) {
	found, err := c.session.refs.find(ref, top.Tab)
	if err != nil {
		return nil, err
	}
	if err := c.screenAround(ctx, found.document); err != nil {
		return nil, err
	}
	c.looked = found.document.Origin
	return found.document.Recall(ctx, found.id, !c.reads && !isField)
}

// screenAround keeps a frame of a denied page from being used. The frame's own origin is in the action.
func (c *call) screenAround(ctx context.Context, document *browser.Document) error {
	for _, outer := range document.Ancestors() {
		if outer.Origin != document.Origin {
			if err := c.screen(ctx, KindRead, outer.Origin); err != nil {
				return err
			}
		}
	}
	return nil
}

// locate runs a query in some documents, and wants exactly one element.
func (c *call) locate(ctx context.Context, l locator, query browser.Query, documents []*browser.Document) (*browser.Element, error) {
	var all browser.Matches
	for i, document := range documents {
		matches, err := document.Locate(ctx, query)
		switch {
		case i > 0 && errors.Is(err, browser.ErrGone):
		case err != nil:
			return nil, err
		case matches.Count == 0:
		case all.Count == 0, matches.Shown && !all.Shown, matches.Shown == all.Shown && matches.Rank < all.Rank:
			all = matches
		case matches.Shown == all.Shown && matches.Rank == all.Rank:
			all.Count, all.First = all.Count+matches.Count, append(all.First, matches.First...)
		}
	}
	switch all.Count {
	case 0:
		return nil, browser.Refusal(fmt.Sprintf("No element matches %s. Nothing was done. %s, or wait for it to appear.", l, c.howToLook()))
	case 1:
		return all.First[0], nil
	}
	return nil, c.ambiguous(l, all)
}

func (c *call) howToLook() string {
	if c.v2 {
		return "Take a snapshot"
	}
	return "Look for it with browser_find_element"
}

func (c *call) ambiguous(l locator, all browser.Matches) error {
	next := "Get a selector for the right one from browser_find_element."
	if c.v2 {
		next = "Use the ref of the right one; a snapshot shows them in context."
	}
	message := []string{fmt.Sprintf("The target is ambiguous: %d elements match %s. Nothing was done. %s The first are:", all.Count, l, next)}
	for _, element := range all.First[:min(len(all.First), 5)] {
		message = append(message, c.render(element.Document, line{Text: element.Label, ID: element.ID}))
	}
	return browser.Refusal(lines(message...))
}
