package approval

import (
	"fmt"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/terminal-to-web/ttw/internal/grants"
	"github.com/terminal-to-web/ttw/internal/home"
)

// Access is what a grant lets an agent do on a site without asking.
type Access string

// The kinds of access. Reading and acting do not imply each other.
const (
	Read     Access = "read"
	Act      Access = "act"
	Develop  Access = "development"
	ReadOnly Access = "read_only" // reading and acting, with nothing sent
	Send     Access = "send"      // one operation
)

// Grant is a standing approval for one exact origin.
type Grant struct {
	Origin  string `json:"origin"`
	Access  Access `json:"access"`
	Scope   Choice `json:"scope"`               // Session or Always
	Session string `json:"sessionId,omitempty"` // with Session
	Request string `json:"request,omitempty"`   // with Send: a line of requests.allow
}

// Offer says which lasting choices suit a request.
type Offer struct {
	Origin      string
	Access      Access
	Site        bool     // a grant for the site would cover this call
	Development bool     // so would making it a development site
	Browse      bool     // or a read-only site
	Opening     bool     // it opens the site, so a grant is for reading it too
	Requests    []string // grants for these lines of requests.allow would cover it
	Operations  []string // so would these, which name no whole connection
	Flow        string   // in words: the text that the guard would then let take this way
	Reload      bool     // a denial may leave the change in the page
}

// Options lists the choices. Only a web origin can be granted, and only a loopback one for development.
func (o Offer) Options() []Option {
	options := []Option{allowOnce}
	site, err := url.Parse(o.Origin)
	web := err == nil && site.Host != "" && (site.Scheme == "http" || site.Scheme == "https") && !strings.Contains(o.Origin, "*")
	if web && o.Site {
		verb := map[Access]string{Read: "reading", Act: "acting on"}[o.Access]
		if o.Opening {
			verb = "reading and acting on"
		}
		options = append(options,
			Option{ID: Session, Label: "Allow " + verb + " this site for this session"},
			Option{ID: Always, Label: "Always allow " + verb + " this site"})
	}
	if len(o.Operations) > 0 && !slices.Equal(o.Operations, o.Requests) {
		options = append(options, Option{ID: Operation, Label: "Allow only " + inWords(o.Operations) + " for this session"})
	}
	if len(o.Requests) > 0 {
		options = append(options, Option{ID: Session, Label: "Allow " + inWords(o.Requests) + " for this session"})
		if !slices.ContainsFunc(o.Requests, func(request string) bool { return !keepable.MatchString(request) }) {
			options = append(options, Option{ID: Always, Label: "Always allow " + inWords(o.Requests)})
		}
	}
	if o.Flow != "" {
		options = append(options, Option{ID: Session, Label: "Allow for this session: " + o.Flow})
	}
	if web && o.Browse {
		options = append(options, Option{ID: Browse, Label: "Only browse and read this site: send nothing"})
	}
	if web && o.Development && loopback(site.Hostname()) {
		options = append(options, Option{ID: Development, Label: "Treat as a development site"})
	}
	if o.Reload {
		options = append(options, Option{ID: Reload, Label: "Deny, and reload the page to drop the change"})
	}
	return append(options, deny)
}

// inWords names what a grant of some requests would cover.
func inWords(requests []string) string {
	words := strings.Fields(requests[0])
	connection := slices.ContainsFunc(requests, func(request string) bool { return strings.HasSuffix(request, " *") })
	switch {
	case len(requests) > 1 && connection:
		return "these requests and all messages of their connections"
	case len(requests) > 1:
		return fmt.Sprintf("these %d kinds of request", len(requests))
	case connection:
		return "all messages of this connection"
	case len(words) == 2:
		return words[0] + " to this address"
	}
	return strings.Join(words[2:], " ") + " at this address"
}

func loopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return err == nil && address.IsLoopback() || host == "localhost" || strings.HasSuffix(host, ".localhost")
}

// Grants holds the grants for a session in memory. Those for always are in
// the user's policy, where the guard applies them.
type Grants struct {
	home home.Dir

	mu       sync.Mutex
	sessions []Grant
}

// NewGrants returns the grants of a ttw home.
func NewGrants(dir home.Dir) *Grants { return &Grants{home: dir} }

// Give stores what a choice grants, if anything.
func (g *Grants) Give(session string, offer Offer, choice Choice) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	if choice == Operation {
		offer.Requests, choice = offer.Operations, Session
	}
	for _, grant := range offer.grantsTo(session) {
		if choice == Session && offer.Flow == "" && !slices.Contains(g.sessions, grant) {
			g.sessions = append(g.sessions, grant)
		}
		if choice == Always && grant.Access != Send {
			if err := g.store(grant.Access, offer.Origin); err != nil {
				return err
			}
		}
	}
	switch {
	case choice == Always && offer.Access == Send:
		return g.keepRequests(offer.Requests)
	case choice == Development:
		return g.store(Develop, offer.Origin)
	case choice == Browse:
		return g.store(ReadOnly, offer.Origin)
	}
	return nil
}

func (g *Grants) store(access Access, origin string) error {
	return g.edit(access, func(origins []string) []string {
		return slices.Compact(slices.Sorted(slices.Values(append(origins, origin))))
	})
}

// Granted reports whether a session has been given what an offer's call needs.
func (g *Grants) Granted(session string, offer Offer) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	offer.Opening = false
	narrow := offer
	narrow.Requests = offer.Operations
	return g.hasAll(offer.grantsTo(session)) || len(narrow.Requests) > 0 && g.hasAll(narrow.grantsTo(session))
}

func (g *Grants) hasAll(needed []Grant) bool {
	return !slices.ContainsFunc(needed, func(grant Grant) bool { return !slices.Contains(g.sessions, grant) })
}

// grantsTo lists what the choice [Session] gives.
func (o Offer) grantsTo(session string) (all []Grant) {
	for _, request := range o.Requests {
		all = append(all, Grant{o.Origin, Send, Session, session, request})
	}
	if all == nil {
		all = append(all, Grant{o.Origin, o.Access, Session, session, ""})
	}
	if o.Opening {
		all = append(all, Grant{o.Origin, Read, Session, session, ""})
	}
	return all
}

// EndSession drops a session's grants.
func (g *Grants) EndSession(session string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.sessions = slices.DeleteFunc(g.sessions, func(grant Grant) bool { return grant.Session == session })
}

// List returns every grant, by origin.
func (g *Grants) List() ([]Grant, error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.list()
}

// Revoke removes the grants for an origin that match; an empty field matches any.
func (g *Grants) Revoke(pattern Grant) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	all, err := g.list()
	if err != nil {
		return err
	}
	revoked := slices.DeleteFunc(all, func(grant Grant) bool { return !pattern.matches(grant) })
	if len(revoked) == 0 {
		return fmt.Errorf("there is no such grant for %q: `runner grants` lists them", pattern.Origin)
	}
	g.sessions = slices.DeleteFunc(g.sessions, pattern.matches)
	for _, grant := range revoked {
		switch {
		case grant.Scope != Always:
		case grant.Access == Send:
			err = g.dropRequest(grant.Request)
		default:
			err = g.edit(grant.Access, func(origins []string) []string {
				return slices.DeleteFunc(origins, func(origin string) bool { return origin == grant.Origin })
			})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (p Grant) matches(grant Grant) bool {
	return p.Origin == grant.Origin && (p.Access == "" || p.Access == grant.Access) &&
		(p.Scope == "" || p.Scope == grant.Scope) && (p.Session == "" || p.Session == grant.Session) &&
		(p.Request == "" || p.Request == grant.Request)
}

func (g *Grants) list() ([]Grant, error) {
	stored, err := grants.Load(g.home)
	if err != nil {
		return nil, err
	}
	all := []Grant{}
	for _, access := range []Access{Read, Act, Develop, ReadOnly} {
		for _, origin := range *originsWith(&stored, access) {
			all = append(all, Grant{Origin: origin, Access: access, Scope: Always})
		}
	}
	kept, err := g.keptRequests()
	if err != nil {
		return nil, err
	}
	all = append(append(all, kept...), g.sessions...)
	slices.SortStableFunc(all, func(a, b Grant) int { return strings.Compare(a.Origin, b.Origin) })
	return all, nil
}

func (g *Grants) edit(access Access, change func([]string) []string) error {
	stored, err := grants.Load(g.home)
	if err != nil {
		return err
	}
	origins := originsWith(&stored, access)
	*origins = change(*origins)
	return grants.Save(g.home, stored)
}

func originsWith(stored *grants.Grants, access Access) *[]string {
	return map[Access]*[]string{Read: &stored.Read, Act: &stored.Act, Develop: &stored.Development, ReadOnly: &stored.ReadOnly}[access]
}
