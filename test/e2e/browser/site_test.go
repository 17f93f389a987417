package browser_test

import (
	"cmp"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/gorilla/websocket"
)

// prelude gives every page note(text), which tells the server what happened.
// The request is synchronous, so a tool's answer never overtakes it.
const prelude = `<!doctype html><meta charset=utf-8><link rel=icon href="data:,"><script>
function note(text) { const r = new XMLHttpRequest(); r.open("POST", "/note", false); r.send(String(text)) }
</script>`

// site serves the pages of the tests under several host names, and keeps what they report.
type site struct {
	server *httptest.Server

	mu       sync.Mutex
	pages    []string
	notes    []string
	requests []string // host and path of each
	release  chan struct{}
}

func newSite(t testing.TB) *site {
	s := &site{release: make(chan struct{})}
	s.server = httptest.NewServer(s)
	t.Cleanup(func() {
		s.server.CloseClientConnections()
		s.server.Close()
	})
	return s
}

// on moves an address to another host. Chromium sends every *.localhost to loopback.
func on(host, url string) string { return strings.Replace(url, "127.0.0.1", host, 1) }

// page serves some HTML, and returns its address.
func (s *site) page(html string) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.pages = append(s.pages, html)
	return fmt.Sprintf("%s/page/%d", s.server.URL, len(s.pages)-1)
}

func (s *site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	kind, rest, _ := strings.Cut(r.URL.Path[1:], "/")
	number, _ := strconv.Atoi(rest)
	s.mu.Lock()
	s.requests = append(s.requests, r.Host+r.URL.Path)
	if kind == "note" || kind == "form" {
		s.notes = append(s.notes, string(body)+r.URL.RawQuery)
	}
	pages := s.pages
	s.mu.Unlock()

	w.Header().Set("Content-Type", "text/html")
	w.Header().Set("Cache-Control", "no-store")
	switch kind {
	case "page":
		fmt.Fprint(w, prelude, pages[number])
	case "form":
		fmt.Fprint(w, prelude, "<title>Thanks</title><h1>Received</h1>")
	case "status":
		w.WriteHeader(number)
		fmt.Fprint(w, "{}")
	case "redirect":
		http.Redirect(w, r, r.URL.Query().Get("to"), cmp.Or(number, http.StatusFound))
	case "worker": // a service worker that passes on all that it is given
		w.Header().Set("Content-Type", "text/javascript")
		fmt.Fprint(w, `onactivate = () => clients.claim(); onfetch = (event) => event.respondWith(fetch(event.request))`)
	case "shared": // a worker that sends what it is told, and once as it starts if its address says so
		w.Header().Set("Content-Type", "text/javascript")
		fmt.Fprint(w, `const send = (body) => fetch("/note", {method: "POST", body}); if (location.search) send(location.search);
			onmessage = (event) => send(event.data); onconnect = (event) => event.ports[0].onmessage = onmessage`)
	case "socket":
		s.noteMessages(w, r)
	case "file":
		w.Header().Set("Content-Disposition", "attachment; filename="+rest)
		fmt.Fprint(w, "id,total\n7,19.90\n")
	case "api":
		w.Header().Set("Content-Type", "application/json")
		w.Header().Set("Set-Cookie", "session=c00kie-Vq7LmN2x; Path=/api")
		fmt.Fprint(w, `{"order_id":"ord_48213","price":"19.90","access_token":"tok-Hh83Kd02Lq"}`)
	case "held": // until the test lets it go
		select {
		case <-s.release:
		case <-r.Context().Done():
		}
	}
}

// noteMessages notes what a page sends by WebSocket.
func (s *site) noteMessages(w http.ResponseWriter, r *http.Request) {
	socket, err := new(websocket.Upgrader).Upgrade(w, r, nil)
	if err != nil {
		return
	}
	defer socket.Close()
	for {
		_, message, err := socket.ReadMessage()
		if err != nil {
			return
		}
		s.mu.Lock()
		s.notes = append(s.notes, string(message))
		s.mu.Unlock()
	}
}

// reset forgets what has been reported.
func (s *site) reset() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.notes, s.requests = nil, nil
}

func (s *site) noted() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.notes)
}

// requested counts the requests whose host and path contain a text.
func (s *site) requested(part string) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(slices.DeleteFunc(slices.Clone(s.requests), func(r string) bool { return !strings.Contains(r, part) }))
}
