package facts

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/terminal-to-web/ttw/internal/ordered"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/engine"
	"github.com/terminal-to-web/ttw/policy/guard/internal/history"
	"github.com/terminal-to-web/ttw/policy/internal/layer"
	"github.com/terminal-to-web/ttw/policy/secrets"
)

// Session is what the guard remembers from before a call.
type Session struct {
	History *history.Session
	Secrets func(actions []policy.Action) *secrets.Values // looks for the known secrets
}

// Flows is what a call would add to its session's history, and what a person is shown of what it sends.
type Flows struct {
	Private   []string          // the private sources that it reads
	Written   []string          // the addresses that the agent has written
	Passwords []string          // typed earlier, and in it again
	Excerpts  map[string]string // by source
}

// PrivateReads lists the sources under `private` that the actions read.
func PrivateReads(ctx context.Context, s *layer.Stack, actions []policy.Action) (sources []string, err error) {
	if s.Context.Private == nil {
		return nil, nil
	}
	shared := engine.NewContext(s.Context)
	for _, action := range actions {
		found, err := s.Builtin.PrivateReads(ctx, shared.Input(action))
		if err != nil {
			return nil, fmt.Errorf("cannot tell whether this reads something private: %w", err)
		}
		sources = ordered.Union(sources, found...)
	}
	return sources, nil
}

// findHistory returns what the session has read by the end of this call, and says which of that may go where.
func (c *call) findHistory() (read policy.History, err error) {
	if !slices.ContainsFunc(c.actions, func(a policy.Action) bool { return a.Kind == policy.KindBrowser }) { // the runner says what those have read
		c.flows.Private, err = PrivateReads(context.Background(), c.layers, c.actions)
	}
	read = c.session.History.Facts()
	read.Private = ordered.Union(read.Private, c.flows.Private...)
	for i := range c.actions {
		a := &c.actions[i]
		for _, source := range ordered.Union(slices.Concat(a.Carries, a.CarriesSecrets), read.Private...) {
			if a.Recipients != nil && c.session.History.Cleared(source, a.Recipients) {
				a.Cleared = append(a.Cleared, source)
			}
		}
	}
	return read, err
}

// findSent says of each action that sends something where it goes, and what it carries.
func findSent(c *call) {
	c.flows.Excerpts = map[string]string{}
	for i := range c.actions {
		if out := c.outgoingOf(i); len(out.recipients) > 0 {
			c.actions[i].Recipients = out.recipients
			c.findCarried(&c.actions[i], out)
		}
	}
}

func (c *call) findCarried(a *policy.Action, out outgoing) {
	past, flows := c.session.History, &c.flows
	if a.Cause == "proxy" { // only the host is known
		a.Composed = true
		return
	}
	if out.address != "" && past.Offered(out.address) && !a.Body && (a.Program == "" || c.onlyAddress(a)) {
		return
	}
	a.Composed = out.composed
	if written := history.WithoutLogin(out.address) + "\n" + out.typed; written != "\n" {
		a.CarriesSecrets = c.secretsIn(written)
		flows.Written = append(flows.Written, history.WithoutLogin(out.address))
	}
	if !past.HasText() {
		return
	}
	text, partial := out.text()
	whole := history.Outgoing{Recipients: out.recipients, Decodings: history.Decodings(text), Composed: a.Kind != policy.KindBrowser || out.composed, Partial: partial}
	carried := past.Carried(whole)
	a.Carries = slices.Sorted(maps.Keys(carried))
	maps.Copy(flows.Excerpts, carried)
	if whole.Composed {
		for _, password := range past.Passwords(whole) {
			_, host, _ := strings.Cut(password.Label, "://")
			a.CarriesSecrets, flows.Passwords = ordered.Union(a.CarriesSecrets, "the password for "+host), ordered.Union(flows.Passwords, password.Text)
		}
	}
}

// onlyAddress reports whether the call is one command that has only short flags beside a fetch's address.
func (c *call) onlyAddress(fetch *policy.Action) bool {
	const longestFlag = 5
	return len(c.actions) == 2 && len(c.actions[0].Argv) > 1 && !slices.ContainsFunc(c.actions[0].Argv[1:], func(word string) bool {
		return word != fetch.URL && (len(word) > longestFlag || !strings.HasPrefix(word, "-"))
	})
}

func (c *call) secretsIn(text string) (names []string) {
	for _, decoded := range history.Decodings(text) {
		for _, name := range c.secrets().In(decoded) {
			names = ordered.Union(names, "the value of "+name)
		}
		if secrets.HasToken(c.secrets().Text(decoded)) {
			names = ordered.Union(names, "a token")
		}
	}
	return names
}

func (c *call) secrets() *secrets.Values {
	if c.values == nil && c.session.Secrets != nil {
		c.values = c.session.Secrets(c.actions)
	}
	return c.values
}

// findMasks finds the masks in what is written, where the session was shown them in place of secrets.
func findMasks(c *call) {
	for i := range c.actions {
		switch a := &c.actions[i]; {
		case a.Op == policy.OpWrite && a.Content != "":
			a.Masks = c.session.History.MasksIn(a.Content)
		case a.Op == policy.OpWrite && a.Position != nil && !strings.HasPrefix(a.Path, "/dev/"):
			a.Masks = c.session.History.MasksIn(c.request.Command)
		case a.Code != "":
			a.Masks = c.session.History.MasksIn(a.Code)
		}
	}
}
