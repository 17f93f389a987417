package browser

import (
	"context"
	"sync"
)

// Seat is one session's place in a browser: the tabs that it owns. Its methods
// are not for concurrent use.
type Seat struct {
	*Browser
	name  string
	judge Judge
	group int
}

// Judge is asked before an attached tab loads an address, on each redirect too.
// An error stops the navigation. It may take as long as a person does.
type Judge func(tab TabID, url string) error

// Seat makes a place for a session. The name titles the group of the tabs that it opens.
func (b *Browser) Seat(name string, judge Judge) *Seat {
	return &Seat{Browser: b, name: name, judge: judge}
}

// Claim takes a tab for this seat, unless another has it. It does not attach.
func (s *Seat) Claim(id TabID) (*Tab, error) { return s.claim(id, s) }

// Taken reports whether another seat has the tab.
func (s *Seat) Taken(id TabID) bool {
	tab := s.tab(id)
	return tab != nil && tab.seat != s
}

// Open opens a blank tab in the seat's group.
func (s *Seat) Open(ctx context.Context, window int, active bool) (*Tab, error) {
	if err := permitted(ctx); err != nil {
		return nil, err
	}
	id, err := s.link.OpenTab(ctx, window, active)
	if err != nil {
		return nil, err
	}
	tab, err := s.Claim(id)
	if err == nil {
		s.gather(ctx, id)
	}
	return tab, err
}

// gather moves a tab into the seat's group. Not every window can have groups,
// and a tab is as useful without one.
func (s *Seat) gather(ctx context.Context, id TabID) {
	if group, err := s.link.GroupTabs(ctx, []TabID{id}, Group{ID: s.group, Title: s.name}); err == nil {
		s.group = group
	}
}

// Group puts tabs into a new group and returns its id.
func (s *Seat) Group(ctx context.Context, tabs []TabID, group Group) (int, error) {
	if err := permitted(ctx); err != nil {
		return 0, err
	}
	return s.link.GroupTabs(ctx, tabs, group)
}

// Activate brings a tab to the front.
func (s *Seat) Activate(ctx context.Context, id TabID) error {
	if err := permitted(ctx); err != nil {
		return err
	}
	return s.link.ActivateTab(ctx, id)
}

// CloseTab closes a tab.
func (s *Seat) CloseTab(ctx context.Context, id TabID) error {
	if err := permitted(ctx); err != nil {
		return err
	}
	return s.link.CloseTab(ctx, id)
}

// SavePNG puts an image in the browser's download folder and returns its path.
func (s *Seat) SavePNG(ctx context.Context, name string, image []byte) (string, error) {
	if err := permitted(ctx); err != nil {
		return "", err
	}
	return s.link.SavePNG(ctx, name, image)
}

// Rest detaches from the seat's tabs, and keeps them.
func (s *Seat) Rest(ctx context.Context) {
	var detaching sync.WaitGroup
	for _, tab := range s.owned(s) {
		detaching.Go(func() { tab.detach(ctx) })
	}
	detaching.Wait()
}

// Leave detaches from the seat's tabs and gives them up.
func (s *Seat) Leave(ctx context.Context) {
	s.Rest(ctx)
	for _, tab := range s.owned(s) {
		s.forget(tab)
	}
}
