package tools

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/runner/browser"
)

func tabTools() []tool {
	active := boolean("active").about("Bring it to the front")
	return []tool{
		{"get_tabs", always, KindList, "List the open tabs.", nil, planned(planGetTabs)},
		{"get_tab_groups", always, KindList, "List the tab groups with their tabs.", nil, planned(planGetGroups)},
		{
			"open_tab", v2Only, KindNavigate, "Open a URL in a new background tab, and work there.",
			[]param{text("url").must(), active, integer("windowId")}, planned(planOpenTab),
		},
		{
			"switch_tab", v2Only, KindAct, "Work in another tab, chosen by id or by part of its URL or title.",
			[]param{integer("tabId"), text("urlPattern"), text("titlePattern"), active}, planned(planSwitchTab),
		},
		{"close_tab", v2Only, KindAct, "Close a tab; by default the current one.", []param{integer("tabId")}, planned(planCloseTab)},
		{
			"group_tabs", v2Only, KindAct, "Put tabs into a new group; by default the current tab.",
			[]param{
				list("tabIds", integer("")), text("title"), boolean("collapsed"),
				choice("color", "grey", "blue", "red", "yellow", "green", "pink", "purple", "cyan", "orange"),
			},
			planned(planGroupTabs),
		},
	}
}

// listableTabs returns the tabs that policy does not hide, and a note on the others.
func (c *call) listableTabs(ctx context.Context) ([]browser.TabInfo, string, error) {
	tabs, err := c.session.client.Tabs(ctx)
	all := len(tabs)
	tabs = slices.DeleteFunc(tabs, func(tab browser.TabInfo) bool { return !c.listable(ctx, tab.URL) })
	if len(tabs) == all {
		return tabs, "", err
	}
	return tabs, "Hidden by site policy: " + count(all-len(tabs), "tab") + ".", err
}

func (c *call) tabLine(tab browser.TabInfo) string {
	var notes []string
	if current := c.session.current(); current != nil && current.ID == tab.ID {
		notes = append(notes, "current")
	}
	if tab.Active {
		notes = append(notes, "in front")
	}
	if c.session.client.Taken(tab.ID) {
		notes = append(notes, "in use by another session")
	}
	if tab.Window != 0 {
		notes = append(notes, fmt.Sprint("window ", tab.Window))
	}
	text := fmt.Sprintf("[%d] %q %s", tab.ID, cutTo(c.session.Redact(tab.Title), 120), cutTo(c.session.Redact(tab.URL), 300))
	if notes != nil {
		text += " (" + strings.Join(notes, ", ") + ")"
	}
	return text
}

func (c *call) tabLines(tabs []browser.TabInfo) string {
	var all []string
	for _, tab := range tabs {
		all = append(all, c.tabLine(tab))
	}
	return lines(all...)
}

func planGetTabs(_ context.Context, c *call, _ noArgs) (step, error) {
	return step{[]policy.Action{onSite(KindList, "")}, func(ctx context.Context) (report, error) {
		tabs, hidden, err := c.listableTabs(ctx)
		return report{summary: "Found " + count(len(tabs), "tab") + ".", page: c.tabLines(tabs), more: hidden}, err
	}}, nil
}

func planGetGroups(_ context.Context, c *call, _ noArgs) (step, error) {
	return step{[]policy.Action{onSite(KindList, "")}, func(ctx context.Context) (report, error) {
		groups, err := c.session.client.Groups(ctx)
		if err != nil {
			return report{}, err
		}
		tabs, _, err := c.listableTabs(ctx)
		var shown []string
		for _, group := range groups {
			members := slices.DeleteFunc(slices.Clone(tabs), func(tab browser.TabInfo) bool { return tab.Group != group.ID })
			if len(members) > 0 { // even its title could tell of hidden tabs
				head := fmt.Sprintf("Group %d %q (%s%s)", group.ID, group.Title, group.Color, map[bool]string{true: ", collapsed"}[group.Collapsed])
				shown = append(shown, lines(head, c.tabLines(members)))
			}
		}
		return report{summary: "Found " + count(len(shown), "tab group") + ".", page: lines(shown...)}, err
	}}, nil
}

func planOpenTab(_ context.Context, c *call, args struct {
	URL      string
	Active   bool
	WindowID int
},
) (step, error) {
	address, err := normalAddress(args.URL)
	return step{[]policy.Action{goingTo(address)}, func(ctx context.Context) (report, error) {
		return c.open(ctx, address, args.WindowID, args.Active)
	}}, err
}

// chosenTab returns a tab by its id, or for zero the current one. A hidden tab is as good as none.
func (c *call) chosenTab(ctx context.Context, id browser.TabID) (browser.TabInfo, error) {
	if id == 0 {
		tab, err := c.tab(ctx)
		if err != nil {
			return browser.TabInfo{}, err
		}
		id = tab.ID
	}
	info, err := c.session.client.Info(ctx, id)
	switch {
	case errors.Is(err, browser.ErrNoTab), err == nil && !c.listable(ctx, info.URL):
		return info, fmt.Errorf("there is no tab %d: it is closed, or policy denies its page. See browser_get_tabs", id)
	case c.session.client.Taken(id):
		return info, fmt.Errorf("tab %d is in use by another session. Open your own with browser_open_tab", id)
	}
	return info, err
}

func (c *call) onTab(kind Kind, tab browser.TabInfo) policy.Action {
	action := onSite(kind, browser.Origin(tab.URL))
	action.Target = fmt.Sprintf("tab %q", cutTo(c.session.Redact(tab.Title), 120))
	return action
}

// sameTab checks, after an approval, that a tab is still free and on the site that was judged.
func (c *call) sameTab(ctx context.Context, before browser.TabInfo) error {
	now, err := c.chosenTab(ctx, before.ID)
	if err == nil && browser.Origin(now.URL) != browser.Origin(before.URL) {
		return fmt.Errorf("tab %d has gone to another site meanwhile. Nothing was done. See browser_get_tabs", before.ID)
	}
	return err
}

type switchArgs struct {
	TabID                    browser.TabID
	URLPattern, TitlePattern string
	Active                   bool
}

func (c *call) matchingTab(ctx context.Context, args switchArgs) (browser.TabID, error) {
	if args.URLPattern == "" && args.TitlePattern == "" {
		return 0, errors.New("no tab is named. Give a tabId, a urlPattern or a titlePattern")
	}
	tabs, _, err := c.listableTabs(ctx)
	has := func(text, part string) bool {
		return strings.Contains(strings.ToLower(c.session.Redact(text)), strings.ToLower(part))
	}
	var ids []browser.TabID
	for _, tab := range tabs {
		if has(tab.URL, args.URLPattern) && has(tab.Title, args.TitlePattern) {
			ids = append(ids, tab.ID)
		}
	}
	switch {
	case err != nil:
		return 0, err
	case len(ids) == 0:
		return 0, errors.New("no tab matches. See browser_get_tabs")
	case len(ids) > 1:
		return 0, fmt.Errorf("the pattern is ambiguous: tabs %v match. See browser_get_tabs, and give a tabId", ids)
	}
	return ids[0], nil
}

func planSwitchTab(ctx context.Context, c *call, args switchArgs) (_ step, err error) {
	if args.TabID == 0 {
		if args.TabID, err = c.matchingTab(ctx, args); err != nil {
			return step{}, err
		}
	}
	tab, err := c.chosenTab(ctx, args.TabID)
	kind := KindRead
	if args.Active {
		kind = KindAct
	}
	return step{[]policy.Action{c.onTab(kind, tab)}, func(ctx context.Context) (report, error) {
		if err := c.sameTab(ctx, tab); err != nil {
			return report{}, err
		}
		err := c.session.use(tab.ID)
		if err == nil && args.Active {
			err, tab.Active = c.session.client.Activate(ctx, tab.ID), true
		}
		if err != nil {
			return report{}, err
		}
		_, _ = c.page(ctx) // so that the result shows it; if it cannot, the next call says why
		return report{summary: "Switched tabs.", page: c.tabLine(tab)}, nil
	}}, err
}

func planCloseTab(ctx context.Context, c *call, args struct{ TabID browser.TabID }) (step, error) {
	tab, err := c.chosenTab(ctx, args.TabID)
	return step{[]policy.Action{c.onTab(KindAct, tab)}, func(ctx context.Context) (report, error) {
		s := c.session
		if err := c.sameTab(ctx, tab); err != nil {
			return report{}, err
		}
		closing, err := s.client.TakeOver(ctx, tab.ID, false)
		if err == nil {
			err = closing.Close(ctx)
		}
		if err != nil {
			return report{}, err
		}
		if dialog := closing.Dialog(); dialog != nil && dialog.HoldsLeaving() && !closing.Closed() { // the result reports the dialog
			c.workIn(closing)
			return said("Tab %d is still open, and is the current one. Accepting its dialog closes it.", tab.ID), s.use(tab.ID)
		}
		// With no other tab the closed one stays current, so that the session does not move to the person's.
		others := slices.DeleteFunc(slices.Clone(s.tabs), func(t *browser.Tab) bool { return t.ID == tab.ID || t.Closed() })
		if len(others) == 0 {
			return said("Closed tab %d.", tab.ID), nil
		}
		s.tabs = others
		return said("Closed tab %d. The current tab is %d.", tab.ID, s.current().ID), nil
	}}, err
}

func planGroupTabs(ctx context.Context, c *call, args struct {
	browser.Group
	TabIDs []browser.TabID
},
) (step, error) {
	if len(args.TabIDs) == 0 {
		args.TabIDs = []browser.TabID{0}
	}
	var tabs []browser.TabInfo
	for i, id := range args.TabIDs {
		tab, err := c.chosenTab(ctx, id)
		if err != nil {
			return step{}, err
		}
		tabs, args.TabIDs[i] = append(tabs, tab), tab.ID
	}
	return step{[]policy.Action{c.onTab(KindAct, tabs[0])}, func(ctx context.Context) (report, error) {
		for _, tab := range tabs {
			err := c.sameTab(ctx, tab)
			if err == nil && !c.hasPassed(browser.Origin(tab.URL)) { // a grant is for one site
				err = c.authorize(c.onTab(KindAct, tab))
			}
			if err != nil {
				return report{}, err
			}
		}
		id, err := c.session.client.Group(ctx, args.TabIDs, args.Group)
		return said("Put %s into group %d.", count(len(tabs), "tab"), id), err
	}}, nil
}
