//go:build linux || darwin

package supervisor

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"golang.org/x/net/http/httpproxy"

	"github.com/terminal-to-web/ttw/internal/home"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/client"
)

// remembered is how long an allow is used again, so that an install is a few records and not thousands.
const remembered = 10 * time.Second

// proxy is a command's one way to a named host. It asks the guard about each.
type proxy struct {
	address  netip.AddrPort
	password string // keeps other users of the machine out; the user name is the command's id
	guard    *client.Client
	command  func(id string) *command
}

func newProxy(ctx context.Context, dir home.Dir, find func(string) *command) (*proxy, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fmt.Errorf("cannot start the proxy: %w", err)
	}
	p := &proxy{address: listener.Addr().(*net.TCPAddr).AddrPort(), password: rand.Text(), guard: client.New(dir), command: find}
	server := newServer(p)
	go func() { log.Print(server.Serve(listener)) }()
	context.AfterFunc(ctx, func() { _ = server.Close() })
	return p, nil
}

// admit lets a command use the proxy, and returns the variables that point its programs there.
func (p *proxy) admit(c *command) (env []string) {
	c.gateway.proxy = p
	address := "http://" + c.id + ":" + p.password + "@" + p.address.String()
	for name, value := range map[string]string{"http_proxy": address, "https_proxy": address, "all_proxy": address, "no_proxy": "localhost,127.0.0.1,::1,0.0.0.0"} {
		env = append(env, name+"="+value, strings.ToUpper(name)+"="+value)
	}
	// Java reads none of those.
	words := map[string]string{"host": p.address.Addr().String(), "port": strconv.Itoa(int(p.address.Port())), "user": c.id, "password": p.password}
	options := c.env[javaOptions] + " " + os.Expand(c.plan.Limits.JavaOptions[runtime.GOOS], func(name string) string { return words[name] })
	if c.gateway.trust.javaStore != "" {
		options += ` -Djavax.net.ssl.trustStore="` + c.gateway.trust.javaStore + `"`
	}
	return append(env, javaOptions+"="+strings.TrimSpace(options))
}

const javaOptions = "JAVA_TOOL_OPTIONS"

// standsInFor returns what serves a command's connection to a port of loopback, if the supervisor does.
// That is so for the proxy, as Java sends it no password, and for a registry that needs a token.
func (c *command) standsInFor(to netip.AddrPort) func(net.Conn) {
	if to == c.gateway.proxy.address {
		return func(conn net.Conn) { serveOne(conn, c.serveProxy) }
	}
	for _, host := range []string{to.Addr().String(), "localhost"} {
		registry := c.gateway.settings.WithToken(net.JoinHostPort(host, strconv.Itoa(int(to.Port()))))
		if registry != nil && to.Addr().IsLoopback() {
			return func(conn net.Conn) { c.serveRegistry(conn, registry) }
		}
	}
	return nil
}

func (p *proxy) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	id, password, _ := (&http.Request{Header: http.Header{"Authorization": r.Header["Proxy-Authorization"]}}).BasicAuth()
	c := p.command(id)
	if c == nil || subtle.ConstantTimeCompare([]byte(password), []byte(p.password)) != 1 {
		w.Header().Set("Proxy-Authenticate", `Basic realm="ttw"`)
		http.Error(w, "ttw: use the proxy as HTTP_PROXY gives it", http.StatusProxyAuthRequired)
		return
	}
	c.serveProxy(w, r)
}

func (c *command) serveProxy(w http.ResponseWriter, r *http.Request) {
	target := &url.URL{Scheme: r.URL.Scheme, Host: r.URL.Host}
	if r.Method == http.MethodConnect {
		target.Scheme, target.Host = "https", strings.TrimSuffix(r.URL.Host, ":443")
	}
	if err := c.gateway.proxy.ask(r.Context(), c, target, r.Method); err != nil {
		http.Error(w, "ttw: "+err.Error(), http.StatusForbidden)
	} else if r.Method != http.MethodConnect {
		c.forward(w, r, target)
	} else if err := c.tunnel(w, r, target); err != nil {
		badGateway(w, r, err)
	}
}

func badGateway(w http.ResponseWriter, _ *http.Request, err error) {
	http.Error(w, "ttw: "+err.Error(), http.StatusBadGateway)
}

// ask puts a site to the guard. The path is left out, as it cannot be seen in a tunnel, and may hold a secret.
func (p *proxy) ask(ctx context.Context, c *command, target *url.URL, method string) error {
	key := method + " " + target.String()
	if at, ok := c.gateway.allowed.Load(key); ok && time.Since(at.(time.Time)) < remembered {
		return nil
	}
	var request policy.Request
	if err := json.Unmarshal(c.plan.Request, &request); err != nil {
		return err
	}
	request.Cwd = c.dir
	registry := c.gateway.settings.Names(target) && !slices.Contains(c.plan.Limits.OrgKeys, "sites.fetch")
	request.Actions = []policy.Action{{Kind: policy.KindFetch, URL: target.String() + "/", Method: method, Cause: "proxy", Registry: registry}}
	decision := p.guard.Decide(ctx, request)
	if decision.Verdict == policy.Allow {
		c.gateway.allowed.Store(key, time.Now())
		c.reached(target.Host)
		return nil
	}
	refused := refusal{what: "a connection to " + target.Host, grant: c.grant("sites.fetch", strings.TrimSuffix(target.Host, ":"+target.Port()))}
	if at := slices.IndexFunc(decision.Findings, func(f policy.Finding) bool { return f.Verdict != policy.Allow && f.Rule != c.plan.Limits.FetchRule }); at >= 0 {
		refused = refusal{what: fmt.Sprintf("%s (%s: %s)", refused.what, decision.Findings[at].Rule, strings.TrimSuffix(decision.Findings[at].Reason, "."))}
		if decision.Findings[at].Flow != nil && decision.Verdict == policy.Ask {
			refused.what += ": name the address in a call of yours, so that the user can approve it"
		}
	}
	c.refusals.add(refused)
	return errors.New("the sandbox refused " + refused.what)
}

// upstream returns the proxy that the user already had for a site, or nil.
func (c *command) upstream(target *url.URL) (*url.URL, error) {
	get := func(name string) string { return cmp.Or(c.env[name], c.env[strings.ToUpper(name)]) }
	all := get("all_proxy")
	config := httpproxy.Config{HTTPProxy: cmp.Or(get("http_proxy"), all), HTTPSProxy: cmp.Or(get("https_proxy"), all), NoProxy: get("no_proxy")}
	return config.ProxyFunc()(target)
}

// upstreamPorts are those of the user's proxies on loopback, which would be a way round this one.
func (c *command) upstreamPorts() (ports []int) {
	for _, scheme := range []string{"http", "https"} {
		if u, _ := c.upstream(&url.URL{Scheme: scheme, Host: "example.invalid"}); u != nil {
			address, _ := netip.ParseAddr(u.Hostname())
			if port, err := strconv.Atoi(u.Port()); err == nil && (u.Hostname() == "localhost" || isLocal(address)) {
				ports = append(ports, port)
			}
		}
	}
	return ports
}

func isLocal(address netip.Addr) bool {
	return address.Unmap().IsLoopback() || address.Unmap().IsUnspecified()
}

// dialer keeps an allowed name from leading to a closed port, or to a cloud's metadata service.
func (c *command) dialer(upstream *url.URL) *net.Dialer {
	dialer := &net.Dialer{Timeout: time.Minute}
	if upstream == nil {
		dialer.Control = func(_, address string, _ syscall.RawConn) error {
			to, err := netip.ParseAddrPort(address)
			if err != nil || to.Addr().IsLinkLocalUnicast() || isLocal(to.Addr()) && slices.Contains(c.closed, int(to.Port())) {
				return errors.New("the sandbox keeps this address closed")
			}
			return nil
		}
	}
	return dialer
}
