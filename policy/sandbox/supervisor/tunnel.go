//go:build linux || darwin

package supervisor

import (
	"bufio"
	"cmp"
	"context"
	"crypto/tls"
	"encoding/base64"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"

	socks "golang.org/x/net/proxy"
)

// tunnel answers a CONNECT. It returns an error only while the request can still be answered.
func (c *command) tunnel(w http.ResponseWriter, r *http.Request, target *url.URL) error {
	if registry := c.gateway.settings.WithToken(r.URL.Host); registry != nil {
		near, _, err := accept(w)
		if err == nil {
			c.serveRegistry(near, registry)
		}
		return err
	}
	upstream, err := c.upstream(target)
	if err != nil {
		return err
	}
	far, err := c.connect(r.Context(), upstream, r.URL.Host)
	if err != nil {
		return err
	}
	defer far.Close()
	near, buffered, err := accept(w)
	if err != nil {
		return err
	}
	defer near.Close()
	go func() { // either side's failure just ends the tunnel
		_, _ = io.Copy(far, buffered)
		if half, ok := far.(interface{ CloseWrite() error }); !ok || half.CloseWrite() != nil {
			_ = far.Close()
		}
	}()
	_, _ = io.Copy(near, far)
	return nil
}

// accept takes over the connection of a CONNECT, and tells the client to begin.
func accept(w http.ResponseWriter) (net.Conn, *bufio.ReadWriter, error) {
	conn, buffered, err := http.NewResponseController(w).Hijack()
	if err == nil {
		_, _ = io.WriteString(conn, "HTTP/1.1 200 OK\r\n\r\n") // a failure shows at the first read
	}
	return conn, buffered, err
}

func (c *command) connect(ctx context.Context, upstream *url.URL, address string) (net.Conn, error) {
	dialer := c.dialer(upstream)
	if upstream == nil {
		return dialer.DialContext(ctx, "tcp", address)
	}
	port, isHTTP := map[string]string{"http": "80", "https": "443"}[upstream.Scheme]
	if !isHTTP {
		through, err := socks.FromURL(upstream, dialer)
		if err != nil {
			return nil, err
		}
		return through.Dial("tcp", address)
	}
	conn, err := dialer.DialContext(ctx, "tcp", net.JoinHostPort(upstream.Hostname(), cmp.Or(upstream.Port(), port)))
	if err != nil {
		return nil, err
	}
	if upstream.Scheme == "https" {
		conn = tls.Client(conn, &tls.Config{ServerName: upstream.Hostname()})
	}
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
	request := &http.Request{Method: http.MethodConnect, URL: &url.URL{Opaque: address}, Host: address, Header: http.Header{}}
	if password, _ := upstream.User.Password(); upstream.User != nil {
		request.Header.Set("Proxy-Authorization", "Basic "+base64.StdEncoding.EncodeToString([]byte(upstream.User.Username()+":"+password)))
	}
	var response *http.Response
	if err = request.Write(conn); err == nil {
		// A byte at a time, so that none of the tunnel's is read with the header.
		response, err = http.ReadResponse(bufio.NewReader(oneByte{conn}), request) //nolint:bodyclose // its body is the tunnel
	}
	if err == nil && response.StatusCode != http.StatusOK {
		err = fmt.Errorf("the proxy at %s answered %s", upstream.Host, response.Status)
	}
	if err != nil {
		_ = conn.Close()
		return nil, err
	}
	return conn, nil
}

type oneByte struct{ io.Reader }

func (r oneByte) Read(p []byte) (int, error) { return r.Reader.Read(p[:min(len(p), 1)]) }
