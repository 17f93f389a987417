//go:build linux || darwin

package supervisor

import (
	"crypto/tls"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httputil"
	"net/url"
	"sync"
	"time"

	"github.com/terminal-to-web/ttw/policy/sandbox/registries"
)

// gateway is what the proxy holds for one command.
type gateway struct {
	proxy    *proxy
	settings registries.Settings
	trust    *trust

	allowed    sync.Map // when the guard last allowed each site
	transports sync.Map // by site
}

// serveRegistry serves a connection that was meant for a registry, so that its requests can be given their token.
func (c *command) serveRegistry(conn net.Conn, registry *url.URL) {
	if registry.Scheme == "https" {
		conn = tls.Server(conn, &tls.Config{GetCertificate: func(*tls.ClientHelloInfo) (*tls.Certificate, error) {
			return c.gateway.trust.authority.certify(registry.Hostname())
		}})
	}
	serveOne(conn, func(w http.ResponseWriter, r *http.Request) { c.forward(w, r, registry) })
}

// forward passes a request on to a site, whatever host the request itself names.
func (c *command) forward(w http.ResponseWriter, r *http.Request, site *url.URL) {
	transport, err := c.transport(site)
	if err != nil {
		badGateway(w, r, err)
		return
	}
	withheld := false
	proxy := httputil.ReverseProxy{
		Transport: transport, FlushInterval: -1, ErrorLog: log.New(io.Discard, "", 0),
		Rewrite: func(request *httputil.ProxyRequest) {
			out := request.Out
			out.URL.Scheme, out.URL.Host, out.Host = site.Scheme, site.Host, site.Host
			withheld = c.gateway.settings.Authorize(out)
		},
		ModifyResponse: func(response *http.Response) error {
			if withheld && response.StatusCode >= http.StatusBadRequest {
				c.refusals.add(refusal{what: "the token for a " + r.Method + " to " + site.Host + ", as it adds one only to downloads from its own registry", routine: true})
			}
			return nil
		},
		ErrorHandler: func(w http.ResponseWriter, r *http.Request, err error) {
			if r.Context().Err() == nil {
				c.refusals.add(refusal{what: "a request that it could not pass on to " + site.Host + " (" + err.Error() + ")", routine: true})
			}
			badGateway(w, r, err)
		},
	}
	proxy.ServeHTTP(w, r)
}

func (c *command) transport(site *url.URL) (*http.Transport, error) {
	if kept, ok := c.gateway.transports.Load(site.String()); ok {
		return kept.(*http.Transport), nil
	}
	upstream, err := c.upstream(site)
	if err != nil {
		return nil, err
	}
	transport := &http.Transport{
		Proxy: http.ProxyURL(upstream), DialContext: c.dialer(upstream).DialContext,
		DisableCompression: true, MaxIdleConnsPerHost: 64, IdleConnTimeout: 10 * time.Second,
	}
	if c.gateway.trust.roots != nil {
		transport.TLSClientConfig = &tls.Config{RootCAs: c.gateway.trust.roots()}
	}
	kept, _ := c.gateway.transports.LoadOrStore(site.String(), transport)
	return kept.(*http.Transport), nil
}

func newServer(handler http.Handler) *http.Server {
	return &http.Server{Handler: handler, ReadHeaderTimeout: time.Minute, ErrorLog: log.New(io.Discard, "", 0)}
}

// serveOne starts to serve HTTP on one connection.
func serveOne(conn net.Conn, handler http.HandlerFunc) {
	_ = newServer(handler).Serve(&oneConn{conn: conn}) // it returns at the second Accept
}

// oneConn is a listener that has one connection to give.
type oneConn struct {
	conn  net.Conn
	given bool
}

func (l *oneConn) Accept() (net.Conn, error) {
	if l.given {
		return nil, net.ErrClosed
	}
	l.given = true
	return l.conn, nil
}

func (l *oneConn) Close() error   { return nil }
func (l *oneConn) Addr() net.Addr { return l.conn.LocalAddr() }
