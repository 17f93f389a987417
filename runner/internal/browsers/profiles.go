// Package browsers knows the browsers that the runner can work in: the profiles whose
// extension has connected, those that it launched, and debugging ports.
package browsers

import (
	"cmp"
	"encoding/json"
	"fmt"
	"log/slog"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/terminal-to-web/ttw/extension"
	"github.com/terminal-to-web/ttw/internal/atomicfile"
	"github.com/terminal-to-web/ttw/internal/home"
	"github.com/terminal-to-web/ttw/runner/browser"
	"github.com/terminal-to-web/ttw/runner/internal/extlink"
	"github.com/terminal-to-web/ttw/runner/rpc"
	"github.com/terminal-to-web/ttw/runner/wire"
)

const profilesFormat = 1

// Connection is one connection of the extension in one browser profile.
type Connection struct {
	ID      string
	Link    *extlink.Link
	conn    *rpc.Conn
	browser *browser.Browser
	host    wire.HostHello
}

// NewConnection wraps the connection of the profile with an id. Host is zero over the WebSocket link.
func NewConnection(id string, conn *rpc.Conn, host wire.HostHello) *Connection {
	link := extlink.New(conn)
	return &Connection{ID: id, Link: link, conn: conn, browser: browser.New(link), host: host}
}

// Hello introduces a browser profile, once the capabilities have been negotiated.
type Hello struct {
	ID      string `json:"id"`      // made by the extension, once for each profile
	Name    string `json:"name"`    // from the options page; may be empty
	Browser string `json:"browser"` // such as "chrome"
	CLIPath string `json:"cliPath"` // from the options page; may be empty
	// Build is that of the files which it runs: empty unless a runner wrote them, and nil from an extension too old to say.
	Build *string `json:"build"`
}

func (h Hello) stale() bool { return h.Build == nil || *h.Build != "" && *h.Build != extension.Build() }

// knownProfile is a profile that has connected, now or before.
type knownProfile struct {
	ID           string `json:"id"`
	Name         string `json:"name"`
	Asked        string `json:"asked,omitempty"`     // the name in its options, which another profile may have
	Automatic    bool   `json:"automatic,omitempty"` // we chose the name
	Offer        Offer  `json:"offer"`               // its last negotiation
	Disconnected bool   `json:"disconnected,omitempty"`
	BrowserPID   int    `json:"browserPid,omitempty"` // tells a closed browser from a stopped worker

	cliPath string
	stale   bool        // its extension is another runner's
	launch  string      // set for a throwaway profile, which is never stored
	live    *Connection // nil while it is not connected
	lost    time.Time   // when the connection ended, or else when the service started
}

type profilesFile struct {
	Format   int             `json:"format"`
	Profiles []*knownProfile `json:"profiles"`
}

// Registry keeps the browser profiles by name, from one run of the service to the next.
type Registry struct {
	home      home.Dir
	webSocket func() wire.WebSocketStatus
	endpoints endpoints

	mu      sync.Mutex
	known   []*knownProfile // the most recently connected last
	changed chan struct{}   // closed and replaced at each change
}

func profilesPath(dir home.Dir) string { return dir.Path("chrome", "profiles.json") }

// Load starts afresh when the stored list is unreadable: all that is lost is the names that we chose.
func Load(dir home.Dir, webSocket func() wire.WebSocketStatus) *Registry {
	r := &Registry{home: dir, webSocket: webSocket, changed: make(chan struct{})}
	var stored profilesFile
	if data, err := os.ReadFile(profilesPath(dir)); err == nil && json.Unmarshal(data, &stored) == nil && stored.Format == profilesFormat {
		r.known = slices.DeleteFunc(stored.Profiles, func(known *knownProfile) bool { return known == nil })
	}
	for _, known := range r.known {
		known.lost = time.Now()
	}
	return r
}

// Add registers a connection in place of any earlier one of its profile, or again with
// new options. It returns the profile's name.
func (r *Registry) Add(p *Connection, hello Hello, offered Offer) string {
	r.mu.Lock()
	defer r.mu.Unlock()
	defer r.commit()
	asked := strings.TrimSpace(hello.Name)
	added := &knownProfile{
		ID: p.ID, Asked: asked, Automatic: asked == "", Offer: offered, BrowserPID: p.host.BrowserPID, launch: p.host.Launch, live: p,
		cliPath: hello.CLIPath, stale: hello.stale(),
	}
	if i := slices.IndexFunc(r.known, func(known *knownProfile) bool { return known.ID == p.ID }); i >= 0 {
		earlier := r.known[i]
		r.known = slices.Delete(r.known, i, i+1)
		if earlier.live != nil && earlier.live != p {
			go earlier.live.conn.Close()
		}
		if earlier.Automatic == added.Automatic && earlier.Asked == asked {
			added.Name = earlier.Name
		}
	}
	switch {
	case asked != "":
		added.Name = r.claimName(asked, added.Name)
	case added.Name != "":
	case added.launch != "":
		added.Name = r.freeName("launched")
	default:
		added.Name = r.freeName(cmp.Or(hello.Browser, "chrome"))
	}
	r.known = append(r.known, added)
	return added.Name
}

// Remove notes that a connection has ended.
func (r *Registry) Remove(p *Connection) {
	r.edit(p.conn, func(known *knownProfile) { known.live, known.lost = nil, time.Now() })
}

// Dismiss notes that the person asked for a disconnect, so that nobody waits for this profile to come back.
func (r *Registry) Dismiss(conn *rpc.Conn) {
	r.edit(conn, func(known *knownProfile) { known.live, known.Disconnected = nil, true })
}

// Reoffer notes that an extension has negotiated again.
func (r *Registry) Reoffer(conn *rpc.Conn, offered Offer) {
	r.edit(conn, func(known *knownProfile) { known.Offer = offered })
}

// forget drops the throwaway profile of a launch that has ended.
func (r *Registry) forget(launch string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	defer r.commit()
	r.known = slices.DeleteFunc(r.known, func(known *knownProfile) bool { return known.launch == launch })
}

// DisconnectAll closes the link to every browser that is the person's own. Each stays
// disconnected until they connect it, from the side panel or by a handoff.
func (r *Registry) DisconnectAll() {
	all, _ := r.snapshot()
	for _, known := range connectedOnly(all) {
		if known.launch == "" {
			r.Dismiss(known.live.conn)
			_ = known.live.conn.Notify("ttw.link.disconnect", nil) // if it has gone already, so much the better
		}
	}
}

// Status describes each profile. V2 is whether the config has the V2 tools on.
func (r *Registry) Status(v2 bool) []wire.ProfileStatus {
	all, _ := r.snapshot()
	list := make([]wire.ProfileStatus, len(all))
	for i, known := range all {
		list[i] = wire.ProfileStatus{
			Name: known.Name, Connected: known.connected(), Disconnected: known.Disconnected, Launched: known.launch != "",
			Stale: known.stale, ExtensionVersion: known.Offer.ExtensionVersion, ProtocolVersion: known.Offer.Negotiate(v2).ProtocolVersion,
		}
	}
	return list
}

// Panel returns what a side panel in the profile with a name would start an agent with.
func (r *Registry) Panel(name string) (cliPath string, env []string, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	known := r.named(name)
	if known == nil || !known.connected() {
		return "", nil, fmt.Errorf("no browser profile named %q is connected", name)
	}
	return known.cliPath, known.live.host.Env, nil
}

// snapshot returns a copy of the profiles, and a channel that is closed at their next change.
func (r *Registry) snapshot() ([]knownProfile, <-chan struct{}) {
	r.mu.Lock()
	defer r.mu.Unlock()
	all := make([]knownProfile, len(r.known))
	for i, known := range r.known {
		all[i] = *known
	}
	return all, r.changed
}

func (k knownProfile) connected() bool { return k.live != nil && k.live.conn.Err() == nil }

func (r *Registry) edit(conn *rpc.Conn, change func(*knownProfile)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, known := range r.known {
		if known.live != nil && known.live.conn == conn {
			change(known)
			r.commit()
		}
	}
}

// commit wakes those who wait for a profile, and stores the list. It needs the lock.
func (r *Registry) commit() {
	close(r.changed)
	r.changed = make(chan struct{})

	everyday := slices.DeleteFunc(slices.Clone(r.known), func(known *knownProfile) bool { return known.launch != "" })
	if _, err := os.Stat(string(r.home)); err != nil || len(everyday) == 0 {
		return // a home that was removed must not come back
	}
	data, err := json.Marshal(profilesFile{Format: profilesFormat, Profiles: everyday})
	if err == nil {
		err = atomicfile.Write(profilesPath(r.home), data, 0o600)
	}
	if err != nil {
		slog.Warn("cannot store the browser profiles", "error", err)
	}
}
