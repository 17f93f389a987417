package sources

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"regexp"
	"strings"
	"time"

	"github.com/terminal-to-web/ttw/internal/config"
	"github.com/terminal-to-web/ttw/internal/pathname"
	"github.com/terminal-to-web/ttw/internal/textfile"
	"github.com/terminal-to-web/ttw/policy/engine"
	"github.com/terminal-to-web/ttw/policy/internal/layer"
)

const (
	defaultPoll = time.Minute
	retryFirst  = 2 * time.Second // while there is no bundle, and so no work
	firstFetch  = time.Second     // how long a decision waits for the first bundle
)

// orgCopy is the last good bundle. Like the outcome of the last fetch, it is on
// disk, where every process finds it, and is verified again whenever it is loaded.
type orgCopy struct {
	Archive []byte `json:"archive"`
	ETag    string `json:"etag"`
	From    string `json:"from,omitempty"` // its address, less any credential
}

type orgFetch struct {
	Time    time.Time `json:"time"`
	Problem string    `json:"fault"`
}

// orgState is the org layer in force.
type orgState struct {
	source
	remote  engine.Remote
	archive string // names the bytes that the layer came from
	etag    string
	moved   bool // the copy is from another address, so it is no measure of what is older
	fetch   orgFetch
	poll    time.Duration
}

// keyPath makes a key's path absolute. PEM text stays as it is.
func keyPath(key, dir string) string {
	if key == "" || strings.Contains(key, "-----BEGIN") {
		return key
	}
	userHome, _ := os.UserHomeDir() // without one, the key is reported as not found
	return pathname.Resolve(userHome, dir, key)
}

func remoteOf(org config.Org, see func(string)) (engine.Remote, error) {
	remote := engine.Remote{URL: org.URL, Token: org.Token, Key: engine.Key{Text: org.PublicKey, Algorithm: org.Algorithm}}
	if org.URL == "" || org.PublicKey == "" {
		return remote, errors.New("the config's org needs both url and publicKey: an org bundle must be signed")
	}
	if !strings.Contains(org.PublicKey, "-----BEGIN") {
		see(org.PublicKey)
		text, err := textfile.Read(org.PublicKey)
		if err != nil {
			return remote, fmt.Errorf("cannot read the config's org.publicKey: %w", err)
		}
		remote.Key.Text = string(text)
	}
	return remote, nil
}

var anAddress = regexp.MustCompile(`https?://[^\s"]+`)

// shownURL leaves out what may be a credential.
func shownURL(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return address
	}
	parsed.User, parsed.RawQuery = nil, ""
	return parsed.String()
}

// The copy is named for the key alone, so that it stays in force when the bundle moves to a new address.
func (l *Loader) orgPaths(remote engine.Remote) (copyPath, fetchPath string) {
	return l.statePath("org", nameFor(remote.Key.Text)), l.statePath("org", nameFor(fmt.Sprint(remote))+"-fetch")
}

func (l *Loader) loadOrg(org config.Org) orgState {
	if org == (config.Org{}) {
		return orgState{}
	}
	return l.org.Get(func(before orgState, see func(string)) (state orgState) {
		see(l.home.Path(config.File))
		see(l.options.System.Path)
		org = l.loadConfig().Org // it may have changed since the caller looked
		if state.remote, state.err = remoteOf(org, see); state.err != nil {
			return state
		}
		state.remote.Network = l.loadConfig().Network
		state.from = shownURL(org.URL)
		state.trusted, state.poll = true, cmp.Or(time.Duration(org.PollSeconds)*time.Second, defaultPoll)

		copyPath, fetchPath := l.orgPaths(state.remote)
		see(copyPath)
		see(fetchPath)
		readState(fetchPath, &state.fetch)
		if kept := (orgCopy{}); readState(copyPath, &kept) {
			state.archive, state.Layer = copyPath+nameFor(string(kept.Archive)), before.Layer
			if state.archive != before.archive {
				state.Layer, _ = layer.Unpack(kept.Archive, &state.remote.Key) // a damaged copy is as good as none
			}
			state.moved = kept.From != "" && kept.From != state.from
			if state.Layer != nil && kept.From == state.from && state.fetch.Problem == "" && !state.fetch.Time.IsZero() {
				state.etag = kept.ETag
			}
		}
		state.health = orgHealth(state)
		return state
	})
}

func orgHealth(state orgState) health {
	address := shownURL(state.remote.URL)
	if state.Layer == nil {
		return health{err: fmt.Errorf("the org policy at %s has never been fetched: %s. Connect to the network, or fix org.url, org.token "+
			"and org.publicKey in the config (or network.proxy and network.caFile, for a proxy or your own certificate authority); `ttw-guard status` tries again", address, cmp.Or(state.fetch.Problem, "there is no answer yet"))}
	}
	if state.fetch.Problem != "" {
		return health{warning: fmt.Sprintf("cannot update the org policy from %s: %s; revision %s stays in force", address, state.fetch.Problem, state.Revision)}
	}
	return health{}
}

// orgLayer returns the org layer, and tries briefly to fetch one that never was.
func (l *Loader) orgLayer(ctx context.Context, org config.Org) source {
	state := l.loadOrg(org)
	if state.Layer == nil && state.poll != 0 {
		ctx, cancel := context.WithTimeout(ctx, firstFetch)
		defer cancel()
		if err := l.Refresh(ctx, false); err != nil {
			return source{health: health{err: err}}
		}
		state = l.loadOrg(org)
	}
	return state.source
}

// Refresh fetches the org bundle when a poll is due or force is set. It keeps a problem for decisions to report.
func (l *Loader) Refresh(ctx context.Context, force bool) error {
	select {
	case l.fetching <- struct{}{}:
		defer func() { <-l.fetching }()
	case <-ctx.Done():
		return nil
	}
	state := l.loadOrg(l.loadConfig().Org)
	wait := state.poll
	if state.Layer == nil {
		wait = min(wait, retryFirst)
	}
	if state.poll == 0 || !force && time.Since(state.fetch.Time).Abs() < wait {
		return nil
	}

	copyPath, fetchPath := l.orgPaths(state.remote)
	err := download(ctx, state, copyPath)
	if errors.Is(ctx.Err(), context.Canceled) {
		return nil // the process is ending, which says nothing of the server
	}
	fetch := orgFetch{Time: time.Now()}
	if err != nil {
		// The error may name the address in another spelling, or the one that it was redirected to.
		fetch.Problem = anAddress.ReplaceAllStringFunc(err.Error(), shownURL)
	}
	if err := writeState(fetchPath, fetch); err != nil {
		return fmt.Errorf("cannot keep the org policy on disk: %w", err)
	}
	return nil
}

// download keeps a copy of the org's bundle, if there is a new and good one.
func download(ctx context.Context, state orgState, copyPath string) error {
	archive, etag, err := state.remote.Download(ctx, state.etag)
	if err != nil || archive == nil {
		return err
	}
	fetched, err := layer.Unpack(archive, &state.remote.Key)
	if err != nil {
		return err
	}
	if !state.moved {
		if err := refuseOlder(fetched, state.Layer); err != nil {
			return err
		}
	}
	return writeState(copyPath, orgCopy{archive, etag, state.from})
}
