package browsers

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/terminal-to-web/ttw/runner/browser"
	"github.com/terminal-to-web/ttw/runner/chrome"
	"github.com/terminal-to-web/ttw/runner/wire"
)

// launchTime bounds a browser's start, up to its extension's hello.
const launchTime = 60 * time.Second

// launched is a session's own browser in a throwaway profile. If it has ended, the next call starts another.
type launched struct {
	registry *Registry
	options  wire.Launch
	ctx      context.Context // ends with the session
	cancel   context.CancelFunc

	profile atomic.Value // its id, a string, once the extension has connected

	mu      sync.Mutex
	process *chrome.Process
}

func (r *Registry) launch(options wire.Launch) *launched {
	l := &launched{registry: r, options: options}
	l.ctx, l.cancel = context.WithCancel(context.Background())
	go func() { _, _ = l.running() }() // a failure shows at the first call, which tries again
	return l
}

func (l *launched) running() (*chrome.Process, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.process != nil && l.process.Err() == nil {
		return l.process, nil
	}
	l.stop()
	ctx, cancel := context.WithTimeout(l.ctx, launchTime)
	defer cancel()
	var err error
	l.process, err = chrome.Launch(ctx, l.registry.home, l.options.Headless, l.options.Env)
	return l.process, err
}

func (l *launched) Find(ctx context.Context) (*browser.Browser, Offer, error) {
	found, err := l.await(ctx)
	if errors.Is(err, chrome.ErrExited) {
		found, err = l.await(ctx) // it was dying as this call began
	}
	if err != nil {
		return nil, Offer{}, err
	}
	l.profile.Store(found.ID)
	return found.live.browser, found.Offer, nil
}

func (l *launched) await(ctx context.Context) (knownProfile, error) {
	process, err := l.running()
	if err != nil {
		return knownProfile{}, fmt.Errorf("cannot launch the browser: %s", err.Error())
	}
	var timeout <-chan time.Time
	for {
		all, changed := l.registry.snapshot()
		for _, known := range all {
			if known.launch == process.ID && known.connected() {
				return known, nil
			}
		}
		if timeout == nil {
			timeout = time.After(launchTime)
		}
		select {
		case <-changed:
		case <-process.Done():
			return knownProfile{}, process.Err()
		case <-timeout:
			return knownProfile{}, errors.New("the browser started, but its ttw extension did not connect: " +
				"a Snap or Flatpak browser, or one whose policy blocks extensions, needs `--cdp URL` in place of `--launch`")
		case <-ctx.Done():
			return knownProfile{}, ctx.Err()
		}
	}
}

func (l *launched) Expect(context.Context) Offer { return ownOffer }

func (l *launched) Bind(string) {}

func (l *launched) Bound() string {
	id, _ := l.profile.Load().(string)
	return id
}

func (l *launched) Release() {
	l.cancel()
	l.mu.Lock()
	defer l.mu.Unlock()
	l.stop()
}

func (l *launched) stop() {
	if l.process != nil {
		l.process.Close()
		l.registry.forget(l.process.ID)
		l.process = nil
	}
}
