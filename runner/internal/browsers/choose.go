package browsers

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/terminal-to-web/ttw/runner/browser"
	"github.com/terminal-to-web/ttw/runner/chrome"
)

const (
	// returnTime is how long a call waits for an extension whose browser still runs. It
	// covers the alarm that wakes a stopped worker, and the first retries of a lost link.
	returnTime = 20 * time.Second
	// briefTime is how long it waits for one that may just be starting.
	briefTime = 2 * time.Second
)

// chosenProfile is the browser of a session that works through the extension.
// The first call binds it to one profile, and it never moves by itself.
type chosenProfile struct {
	registry *Registry
	name     string // a profile's name or id; empty means the only one

	mu    sync.Mutex
	bound string
}

func (c *chosenProfile) Bind(id string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.bound = id
}

func (c *chosenProfile) Bound() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.bound
}

func (c *chosenProfile) Find(ctx context.Context) (*browser.Browser, Offer, error) {
	found, err := c.await(ctx, returnTime)
	if err != nil {
		return nil, Offer{}, err
	}
	c.Bind(found.ID)
	return found.live.browser, found.Offer, nil
}

// Expect follows the last negotiation when no extension is there in time, as some clients list tools only once.
func (c *chosenProfile) Expect(ctx context.Context) Offer {
	if found, err := c.await(ctx, briefTime); err == nil {
		return found.Offer
	}
	all, _ := c.registry.snapshot()
	if candidates := c.candidates(all); len(candidates) > 0 {
		return candidates[len(candidates)-1].Offer
	}
	return Offer{}
}

func (c *chosenProfile) Release() {}

// await returns the one connected candidate. It waits while another may be on its way.
func (c *chosenProfile) await(ctx context.Context, limit time.Duration) (knownProfile, error) {
	start := time.Now()
	for {
		all, changed := c.registry.snapshot()
		candidates := c.candidates(all)
		connected := connectedOnly(candidates)
		if len(connected) > 1 {
			return knownProfile{}, c.ambiguous(connected)
		}
		returning := time.Since(start) < limit && slices.ContainsFunc(candidates, func(k knownProfile) bool {
			// With a profile at hand, do not wait long for one whose browser may well be closed.
			return k.returning() && (len(connected) == 0 || k.BrowserPID != 0 || time.Since(k.lost) < briefTime)
		})
		starting := len(connected) == 0 && time.Since(start) < briefTime && c.mayConnect(candidates)
		if !returning && !starting {
			if len(connected) == 1 {
				return connected[0], nil
			}
			return knownProfile{}, withOthers(c.missing(all, candidates), all)
		}
		select {
		case <-ctx.Done():
			return knownProfile{}, ctx.Err()
		case <-changed:
		case <-time.After(250 * time.Millisecond): // a browser's exit is not an event here
		}
	}
}

// candidates lists the profiles that this session could mean.
func (c *chosenProfile) candidates(all []knownProfile) []knownProfile {
	bound := c.Bound()
	ownExists := slices.ContainsFunc(all, func(k knownProfile) bool { return k.launch == "" })
	return slices.DeleteFunc(slices.Clone(all), func(k knownProfile) bool {
		switch {
		case bound != "":
			return k.ID != bound
		case c.name != "":
			return k.ID != c.name && !strings.EqualFold(k.Name, c.name)
		}
		return ownExists && k.launch != "" // another client's throwaway browser is no stand-in for the person's own
	})
}

// returning reports whether a lost connection is likely to be back in a moment.
func (k knownProfile) returning() bool {
	if k.connected() || k.Disconnected {
		return false
	}
	recent := k.live != nil || time.Since(k.lost) < returnTime
	return recent && (k.BrowserPID == 0 || chrome.Running(k.BrowserPID))
}

func (c *chosenProfile) mayConnect(candidates []knownProfile) bool {
	return len(candidates) == 0 || slices.ContainsFunc(candidates, func(k knownProfile) bool { return !k.Disconnected })
}

func (c *chosenProfile) ambiguous(connected []knownProfile) error {
	if c.name != "" {
		return fmt.Errorf("%d connected browser profiles are named %q: the user must rename one on the extension's options page",
			len(connected), c.name)
	}
	return fmt.Errorf("several browser profiles are connected (%s), and none was chosen: the user must add `--profile NAME` "+
		"to the `runner mcp` or `runner tool` command, or start the task from that profile's side panel", names(connected))
}

// missing names the first hop that is broken.
func (c *chosenProfile) missing(all, candidates []knownProfile) error {
	switch {
	case len(candidates) == 0 && c.Bound() != "":
		return errors.New("the launched browser that this session used has ended: start a new session")
	case len(candidates) == 0 && len(all) > 0:
		return fmt.Errorf("no browser profile is named %q; known are: %s. A profile is named on the extension's options page",
			c.name, names(all))
	case len(candidates) == 0:
		return c.registry.notConnected("no browser has connected yet, although the native host is installed: the user must open " +
			"the browser and load the ttw extension, as `runner setup` explains")
	}
	last := candidates[len(candidates)-1]
	switch {
	case last.Disconnected:
		return fmt.Errorf("the user disconnected browser profile %q: they can press Connect in its side panel, "+
			"or choose Open in Chrome under /browser", last.Name)
	case last.BrowserPID != 0 && !chrome.Running(last.BrowserPID):
		return fmt.Errorf("the browser of profile %q is not running: the user must start it, and it connects by itself", last.Name)
	}
	return c.registry.notConnected(fmt.Sprintf("the ttw extension in browser profile %q is not connected: it tries again within a "+
		"minute, or the user can open its side panel, which shows why", last.Name))
}

// notConnected blames the WebSocket link or the native host if one is at fault, and otherwise says what it was given.
func (r *Registry) notConnected(otherwise string) error {
	switch link := r.webSocket(); {
	case link.Error != "":
		return fmt.Errorf("no browser is connected, and the WebSocket link is down: %s", link.Error)
	case link.Address != "":
		return errors.New("no browser is connected, by native messaging or by the WebSocket link: the user can open the " +
			"extension's side panel, which shows why, or run `runner pair` for the pairing code")
	}
	if err := chrome.CheckHost(r.home); err != nil {
		return fmt.Errorf("no browser is connected: %w. With `--launch` or `--cdp URL` no set-up is needed", err)
	}
	return errors.New(otherwise + "; `runner doctor` checks each hop")
}

// withOthers tells of the profiles that are connected, which a new session could use.
func withOthers(missing error, all []knownProfile) error {
	if others := connectedOnly(all); len(others) > 0 {
		return fmt.Errorf("%w. Connected now, for a new session's --profile: %s", missing, names(others))
	}
	return missing
}

func connectedOnly(profiles []knownProfile) []knownProfile {
	return slices.DeleteFunc(slices.Clone(profiles), func(k knownProfile) bool { return !k.connected() })
}

func names(profiles []knownProfile) string {
	list := make([]string, len(profiles))
	for i, known := range profiles {
		list[i] = known.Name
	}
	slices.Sort(list)
	return strings.Join(list, ", ")
}
