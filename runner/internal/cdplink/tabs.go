package cdplink

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/terminal-to-web/ttw/runner/browser"
)

// tab is a page target.
type tab struct {
	id         browser.TabID
	target     string
	session    string            // empty while it is not attached
	workers    map[string]string // the sessions of shared workers, by target
	opener     *tab              // until it has been announced
	group      int
	background bool // we opened it behind the person's tab, and have not brought it forward
	pending    bool // a page opened it, and nothing has loaded yet; its listed address does not tell
}

type targetInfo struct {
	ID      string `json:"targetId"`
	Type    string `json:"type"`
	Subtype string `json:"subtype"` // set on a prerendered page
	URL     string `json:"url"`
	Title   string `json:"title"`
	Opener  string `json:"openerId"`
}

// Attach starts debugging a tab.
func (l *Link) Attach(ctx context.Context, id browser.TabID) error {
	l.attaching.Lock()
	defer l.attaching.Unlock()
	found, err := l.tab(id)
	if err != nil || found.session != "" {
		return err
	}
	session, err := l.openSession(ctx, found)
	if err != nil {
		return err
	}
	return l.change(id, func(t *tab) { t.session, l.sessions[session] = session, t })
}

// Detach stops debugging a tab.
func (l *Link) Detach(ctx context.Context, id browser.TabID) error {
	var session string
	err := l.change(id, func(t *tab) {
		session = t.session
		l.release(t)
	})
	if err != nil || session == "" {
		return err
	}
	return l.call(ctx, "Target.detachFromTarget", args{"sessionId": session}, nil)
}

// AttachWorkers attaches to the shared workers of an origin, as children of a tab.
func (l *Link) AttachWorkers(ctx context.Context, id browser.TabID, origin string) (sessions []string, err error) {
	var targets struct{ TargetInfos []targetInfo }
	if err := l.call(ctx, "Target.getTargets", args{"filter": []args{{"type": "shared_worker"}}}, &targets); err != nil {
		return nil, err
	}
	for _, worker := range targets.TargetInfos {
		var session string
		if err := l.change(id, func(t *tab) { session = t.workers[worker.ID] }); err != nil || browser.Origin(worker.URL) != origin {
			continue
		}
		if session == "" {
			if session, err = l.openSession(ctx, tab{target: worker.ID}); err != nil {
				continue // it has ended meanwhile
			}
		}
		sessions = append(sessions, session)
		_ = l.change(id, func(t *tab) { t.workers[worker.ID], l.sessions[session] = session, t }) // a closed tab needs none
	}
	return sessions, nil
}

// Tabs lists the page targets, oldest first.
func (l *Link) Tabs(ctx context.Context) ([]browser.TabInfo, error) {
	var targets struct{ TargetInfos []targetInfo }
	if err := l.call(ctx, "Target.getTargets", nil, &targets); err != nil {
		return nil, err
	}
	recent := l.recentTargets(ctx)
	l.mu.Lock()
	defer l.mu.Unlock()
	var list []browser.TabInfo
	for _, info := range targets.TargetInfos {
		if t := l.register(info); t != nil {
			list = append(list, browser.TabInfo{ID: t.id, Group: t.group, URL: info.URL, Title: info.Title, Pending: t.pending})
			recent = append(recent, info.ID)
		}
	}
	slices.SortFunc(list, func(a, b browser.TabInfo) int { return cmp.Compare(a.ID, b.ID) })
	if i := slices.IndexFunc(recent, func(id string) bool { return l.byTarget[id] != nil && !l.byTarget[id].background }); i >= 0 {
		for j := range list {
			list[j].Active = list[j].ID == l.byTarget[recent[i]].id
		}
	}
	return list, nil
}

// recentTargets lists targets by when they were last in front. Only HTTP tells, and not every endpoint has it.
func (l *Link) recentTargets(ctx context.Context) (ids []string) {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	var targets []struct{ ID string }
	if l.get(ctx, "/json/list", &targets) == nil {
		for _, target := range targets {
			ids = append(ids, target.ID)
		}
	}
	return ids
}

// OpenTab opens about:blank. CDP cannot choose among the open windows.
func (l *Link) OpenTab(ctx context.Context, _ int, active bool) (browser.TabID, error) {
	var created targetInfo
	if err := l.call(ctx, "Target.createTarget", args{"url": "about:blank", "background": !active}, &created); err != nil {
		return 0, err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	opened := l.register(targetInfo{ID: created.ID, Type: "page"})
	opened.background = !active
	return opened.id, nil
}

// BlankTab sends a tab to about:blank, through a session of its own.
func (l *Link) BlankTab(ctx context.Context, id browser.TabID) error {
	found, err := l.tab(id)
	if err != nil {
		return err
	}
	session, err := l.openSession(ctx, found)
	if err != nil {
		return err
	}
	defer l.send("", "Target.detachFromTarget", args{"sessionId": session})
	select {
	case <-ctx.Done():
		return ctx.Err()
	case reply := <-l.send(session, "Page.navigate", args{"url": "about:blank"}):
		return reply.Err
	}
}

// CloseTab closes a tab.
func (l *Link) CloseTab(ctx context.Context, id browser.TabID) error {
	found, err := l.tab(id)
	if err != nil {
		return err
	}
	return l.onTarget(ctx, "Target.closeTarget", args{"targetId": found.target}, nil)
}

// ActivateTab brings a tab to the front.
func (l *Link) ActivateTab(ctx context.Context, id browser.TabID) error {
	var target string
	if err := l.change(id, func(t *tab) { target, t.background = t.target, false }); err != nil {
		return err
	}
	return l.onTarget(ctx, "Target.activateTarget", args{"targetId": target}, nil)
}

// Groups lists the groups that have a tab. CDP has no access to Chrome's, so these exist only here.
func (l *Link) Groups(context.Context) ([]browser.Group, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	used := map[int]bool{}
	for _, t := range l.byTarget {
		used[t.group] = true
	}
	return slices.DeleteFunc(slices.Clone(l.groups), func(group browser.Group) bool { return !used[group.ID] }), nil
}

// GroupTabs moves tabs into a group, and returns its id.
func (l *Link) GroupTabs(_ context.Context, ids []browser.TabID, group browser.Group) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if slices.ContainsFunc(ids, func(id browser.TabID) bool { return l.find(id) == nil }) {
		return 0, browser.ErrNoTab
	}
	if group.ID < 1 || group.ID > len(l.groups) {
		group.ID = len(l.groups) + 1
		l.groups = append(l.groups, browser.Group{ID: group.ID, Color: "grey"})
	}
	kept := &l.groups[group.ID-1]
	kept.Title, kept.Color, kept.Collapsed = cmp.Or(group.Title, kept.Title), cmp.Or(group.Color, kept.Color), group.Collapsed
	for _, id := range ids {
		l.find(id).group = group.ID
	}
	return group.ID, nil
}

func (l *Link) openSession(ctx context.Context, t tab) (string, error) {
	l.asked.Store(t.target, true)
	defer l.asked.Delete(t.target)
	var attached eventParams
	err := l.onTarget(ctx, "Target.attachToTarget", args{"targetId": t.target, "flatten": true}, &attached)
	return attached.Session, err
}

func (l *Link) onTarget(ctx context.Context, method string, params args, result any) error {
	err := l.call(ctx, method, params, result)
	if err != nil && strings.HasPrefix(err.Error(), "No target with") {
		return browser.ErrNoTab
	}
	return err
}

// tab returns a copy of a tab's state.
func (l *Link) tab(id browser.TabID) (found tab, err error) {
	err = l.change(id, func(t *tab) { found = *t })
	return found, err
}

func (l *Link) change(id browser.TabID, change func(*tab)) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	found := l.find(id)
	switch {
	case l.lost:
		return browser.ErrDisconnected
	case found == nil:
		return browser.ErrNoTab
	}
	change(found)
	return nil
}

// find and register need the lock.
func (l *Link) find(id browser.TabID) *tab {
	for _, t := range l.byTarget {
		if t.id == id {
			return t
		}
	}
	return nil
}

// register numbers a target, and returns nil if it is not a tab.
func (l *Link) register(info targetInfo) *tab {
	if l.byTarget[info.ID] == nil && info.Type == "page" && info.Subtype == "" {
		l.lastTab++
		l.byTarget[info.ID] = &tab{id: l.lastTab, target: info.ID, workers: map[string]string{}}
	}
	return l.byTarget[info.ID]
}
