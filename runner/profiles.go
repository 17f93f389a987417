package runner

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

	"github.com/terminal-to-web/ttw/internal/atomicfile"
	"github.com/terminal-to-web/ttw/internal/home"
	"github.com/terminal-to-web/ttw/runner/browser"
	"github.com/terminal-to-web/ttw/runner/internal/relay"
	"github.com/terminal-to-web/ttw/runner/rpc"
)

const profilesFormat = 1

// profile is one connection of the extension in one browser profile.
type profile struct {
	ID      string
	conn    *rpc.Conn
	link    *relay.Link
	browser *browser.Browser
	host    hostHello
}

// knownProfile is a profile that has connected, now or before.
type knownProfile struct {
	ID           string `json:"id"`
	Name         string `json:"name"`
	Automatic    bool   `json:"automatic,omitempty"` // we chose the name
	Offer        offer  `json:"offer"`               // its last negotiation
	Disconnected bool   `json:"disconnected,omitempty"`
	BrowserPID   int    `json:"browserPid,omitempty"` // tells a closed browser from a stopped worker

	launch string    // set for a throwaway profile, which is never stored
	live   *profile  // nil while it is not connected
	lost   time.Time // when the connection ended, or else when the service started
}

type profilesFile struct {
	Format   int             `json:"format"`
	Profiles []*knownProfile `json:"profiles"`
}

// profiles keeps the browser profiles by name, from one run of the service to the next.
type profiles struct {
	home    home.Dir
	started time.Time

	mu      sync.Mutex
	known   []*knownProfile // the most recently connected last
	changed chan struct{}   // closed and replaced at each change
}

func profilesPath(dir home.Dir) string { return dir.Path("chrome", "profiles.json") }

// loadProfiles starts afresh when the file is unreadable: all that is lost is the names that we chose.
func loadProfiles(dir home.Dir) *profiles {
	ps := &profiles{home: dir, started: time.Now(), changed: make(chan struct{})}
	var stored profilesFile
	if data, err := os.ReadFile(profilesPath(dir)); err == nil && json.Unmarshal(data, &stored) == nil && stored.Format == profilesFormat {
		ps.known = slices.DeleteFunc(stored.Profiles, func(known *knownProfile) bool { return known == nil })
	}
	for _, known := range ps.known {
		known.lost = ps.started
	}
	return ps
}

// add registers a connection in place of any earlier one of its profile, and returns the profile's name.
func (ps *profiles) add(p *profile, hello extensionHello, offered offer) string {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	defer ps.commit()
	added := &knownProfile{
		ID: p.ID, Name: strings.TrimSpace(hello.Name), Offer: offered, BrowserPID: p.host.BrowserPID, launch: p.host.Launch, live: p,
	}
	added.Automatic = added.Name == ""
	if i := slices.IndexFunc(ps.known, func(known *knownProfile) bool { return known.ID == p.ID }); i >= 0 {
		earlier := ps.known[i]
		ps.known = slices.Delete(ps.known, i, i+1)
		if earlier.live != nil {
			go earlier.live.conn.Close()
		}
		if added.Automatic && earlier.Automatic {
			added.Name = earlier.Name
		}
	}
	if added.Name == "" && added.launch != "" {
		added.Name = ps.freeName("launched")
	} else if added.Name == "" {
		added.Name = ps.freeName(cmp.Or(hello.Browser, "chrome"))
	}
	ps.known = append(ps.known, added)
	return added.Name
}

func (ps *profiles) remove(p *profile) {
	ps.edit(p.conn, func(known *knownProfile) { known.live, known.lost = nil, time.Now() })
}

// dismiss notes that the person asked for a disconnect, so that nobody waits for this profile to come back.
func (ps *profiles) dismiss(conn *rpc.Conn) {
	ps.edit(conn, func(known *knownProfile) { known.live, known.Disconnected = nil, true })
}

func (ps *profiles) reoffer(conn *rpc.Conn, offered offer) {
	ps.edit(conn, func(known *knownProfile) { known.Offer = offered })
}

// forget drops the throwaway profile of a launch that has ended.
func (ps *profiles) forget(launch string) {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	defer ps.commit()
	ps.known = slices.DeleteFunc(ps.known, func(known *knownProfile) bool { return known.launch == launch })
}

// everyday lists the connected profiles that are the person's own.
func (ps *profiles) everyday() []*profile {
	var connected []*profile
	all, _ := ps.snapshot()
	for _, known := range connectedOnly(all) {
		if known.launch == "" {
			connected = append(connected, known.live)
		}
	}
	return connected
}

// snapshot returns a copy of the profiles, and a channel that is closed at their next change.
func (ps *profiles) snapshot() ([]knownProfile, <-chan struct{}) {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	all := make([]knownProfile, len(ps.known))
	for i, known := range ps.known {
		all[i] = *known
	}
	return all, ps.changed
}

func (k knownProfile) connected() bool { return k.live != nil && k.live.conn.Err() == nil }

func (ps *profiles) edit(conn *rpc.Conn, change func(*knownProfile)) {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	for _, known := range ps.known {
		if known.live != nil && known.live.conn == conn {
			change(known)
			ps.commit()
		}
	}
}

func (ps *profiles) freeName(base string) string {
	name := base
	for n := 2; slices.ContainsFunc(ps.known, func(known *knownProfile) bool { return strings.EqualFold(known.Name, name) }); n++ {
		name = fmt.Sprintf("%s-%d", base, n)
	}
	return name
}

// commit wakes those who wait for a profile, and stores the list. It needs the lock.
func (ps *profiles) commit() {
	close(ps.changed)
	ps.changed = make(chan struct{})

	everyday := slices.DeleteFunc(slices.Clone(ps.known), func(known *knownProfile) bool { return known.launch != "" })
	if _, err := os.Stat(string(ps.home)); err != nil || len(everyday) == 0 {
		return // a home that was removed must not come back
	}
	data, err := json.Marshal(profilesFile{Format: profilesFormat, Profiles: everyday})
	if err == nil {
		err = atomicfile.Write(profilesPath(ps.home), data, 0o600)
	}
	if err != nil {
		slog.Warn("cannot store the browser profiles", "error", err)
	}
}
