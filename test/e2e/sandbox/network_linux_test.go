package sandbox_test

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/terminal-to-web/ttw/internal/testkit/harness"
)

func loopback(s *session) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "rows") }))
	defer server.Close()
	equal(s.t, s.run("curl -sS "+server.URL).Stdout, "rows")

	// A server outlives its command, and the user reaches it.
	s.python(`
server = socket.create_server(('', 0))
print(server.getsockname()[1], end='', file=open('port', 'w'))
if os.fork() == 0:
    os.close(1); os.close(2)
    server.settimeout(120)
    server.accept()[0].sendall(b'up')`)
	conn, err := net.Dial("tcp", "127.0.0.1:"+s.Read("port"))
	must(s.t, err)
	defer conn.Close()
	answer, _ := io.ReadAll(conn)
	equal(s.t, string(answer), "up")

	port := server.Listener.Addr().(*net.TCPAddr).Port
	s.write("~/.ttw/policy/ports.rego", fmt.Sprintf("package ttw\nlimits.closed_ports contains %d", port))
	contains(s.t, s.script("curl -sS "+server.URL), "a port that leads out of the sandbox")
	must(s.t, os.Remove(s.Path("~/.ttw/policy/ports.rego")))
}

func sockets(s *session) {
	path := s.Path("daemon.sock") // in the workspace, and yet not the session's
	daemon, err := net.Listen("unix", path)
	must(s.t, err)
	defer daemon.Close()
	must(s.t, os.Chmod(path, 0o777))
	contains(s.t, s.python("socket.socket(socket.AF_UNIX).connect('daemon.sock')"), "ConnectionRefusedError", "the socket "+path)
	equal(s.t, s.python(`
for name in ('own.sock', '\0ttw-test-%d' % time.time_ns()):
    server = socket.socket(socket.AF_UNIX); server.bind(name); server.listen()
    socket.socket(socket.AF_UNIX).connect(name)
os.remove('own.sock')`), "")

	// A datagram reaches the session's own sockets, and none outside.
	theirs, err := net.ListenPacket("udp", "127.0.0.1:0")
	must(s.t, err)
	defer theirs.Close()
	equal(s.t, s.python(fmt.Sprintf(`
own = socket.socket(type=socket.SOCK_DGRAM); own.bind(('127.0.0.1', 0))
for address in (('127.0.0.1', %d), own.getsockname()): socket.socket(type=socket.SOCK_DGRAM).sendto(b'inside', address)
print(own.recv(9))`, theirs.LocalAddr().(*net.UDPAddr).Port)), "b'inside'\n")
	_, err = theirs.WriteTo([]byte("first"), theirs.LocalAddr())
	must(s.t, err)
	got := make([]byte, 9)
	n, _, _ := theirs.ReadFrom(got)
	equal(s.t, string(got[:n]), "first")
}

// The user's own proxy stands for the internet here.
func namedHosts(s *session) {
	var mu sync.Mutex
	var reached []string
	upstream := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		reached = append(reached, r.Method+" "+r.Host)
		mu.Unlock()
		if r.Method != http.MethodConnect {
			fmt.Fprint(w, "page")
		} else if conn, in, err := http.NewResponseController(w).Hijack(); err == nil {
			defer conn.Close()
			fmt.Fprint(conn, "HTTP/1.1 200 OK\r\n\r\n")
			_, _ = http.ReadRequest(in.Reader)
			fmt.Fprint(conn, "HTTP/1.0 200 OK\r\n\r\ntunnelled")
		}
	}))
	defer upstream.Close()
	env := []string{"HTTP_PROXY=" + upstream.URL, "HTTPS_PROXY=" + upstream.URL}
	s.write("~/.ttw/policy/policy.yaml", "sites: {fetch: ['*.example.test'], deny: [no.example.test]}")
	s.write(".ttw/policy/policy.yaml", "sites: {fetch: [other.test]}") // not trusted
	defer s.bare("rm -r .ttw")

	equal(s.t, s.script("curl -sS http://api.example.test/; curl -sSp http://api.example.test/", env...), "pagetunnelled")
	contains(s.t, s.script("curl -sS https://other.test/", env...), "a connection to other.test", "`sites: {fetch: [other.test]}`")
	contains(s.t, s.script("curl -sS http://no.example.test/", env...), "denied-site")
	contains(s.t, s.script("curl -sS --noproxy '' -x "+upstream.URL+" http://other.test/", env...), "leads out of the sandbox")
	mu.Lock()
	defer mu.Unlock()
	equal(s.t, strings.Join(reached, ", "), "GET api.example.test, CONNECT api.example.test:80")
	contains(s.t, s.bare("ttw-guard log -n 20 --json"), "http://api.example.test/", "unlisted-host")
}

func privateRead(s *session) {
	makeCertificate(s)
	env, requests := internet(s)
	env = append(env, "CURL_CA_BUNDLE="+s.Path("~/corp.crt"))
	s.write("~/.ttw/policy/policy.yaml", "{private: {paths: [customers/**]}, sites: {fetch: ['*.example.test']}}")
	defer s.bare("rm -r customers ~/.ttw/policy/policy.yaml")
	s.write("customers/list", "Ada\n")
	s.run("cat customers/list")
	contains(s.t, s.script("curl -sS https://api.example.test/before", env...), "after-private-read", "name the address in a call")

	// A yes opens that site alone, also to later scripts.
	s.approved("ask", "curl -sS https://api.example.test/asked", env...)
	contains(s.t, s.script("curl -sS https://api.example.test/after https://other.example.test/", env...), "a connection to other.example.test")
	equal(s.t, requests(), "GET api.example.test/asked \nGET api.example.test/after \n")
}

// The address belongs to a network that the test makes, so nothing could leave the machine.
func TestNoDirectConnection(t *testing.T) {
	s := newSession(t)
	s.wantVerdict("allow", "true")
	s.write("try.py", `import socket, subprocess, sys
server = socket.create_server(('198.51.100.7', 8080))
try_it = "python3 -c \"import socket; socket.create_connection(('198.51.100.7', 8080)); print('reached')\""
subprocess.run(try_it, shell=True)
subprocess.run([sys.argv[1], try_it])`)
	cmd := s.wrapped("")
	inner := s.command("bwrap", "--dev-bind", "/", "/", "--unshare-user", "--unshare-net", "--cap-add", "CAP_NET_ADMIN", "sh", "-c",
		`PATH=$PATH:/sbin:/usr/sbin; ip address add 198.51.100.7/32 dev lo && exec setpriv --ambient-caps -all --inh-caps -all python3 try.py "$0"`, cmd.Path)
	inner.Env = cmd.Env
	got := harness.Run(t, inner)
	equal(t, got.Stdout, "reached\n")
	contains(t, got.Stderr, "Network is unreachable", "a direct connection to 198.51.100.7:8080")
}
