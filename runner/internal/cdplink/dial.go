package cdplink

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/gorilla/websocket"

	"github.com/terminal-to-web/ttw/runner/browser"
	"github.com/terminal-to-web/ttw/runner/rpc"
)

const (
	dialTime = 15 * time.Second
	maxList  = 8 << 20 // bytes of an answer over HTTP
)

// Parse reads a debugging address: a port, host:port, or an http(s) or ws(s) URL.
func Parse(address string) (*url.URL, error) {
	full := address
	if _, err := strconv.ParseUint(address, 10, 16); err == nil {
		full = "127.0.0.1:" + address
	}
	if !strings.Contains(full, "://") {
		full = "http://" + full
	}
	parsed, err := url.Parse(full)
	if err != nil || parsed.Hostname() == "" || httpScheme[parsed.Scheme] == "" {
		return nil, fmt.Errorf("%q is not a debugging address: use one like http://127.0.0.1:9222", address)
	}
	return parsed, nil
}

var httpScheme = map[string]string{"http": "http", "https": "https", "ws": "http", "wss": "https"}

// Dial connects to a browser's debugging address. It attaches to no tab.
func Dial(ctx context.Context, address string) (*Link, error) {
	endpoint, err := Parse(address)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, dialTime)
	defer cancel()
	l := &Link{
		endpoint: endpoint,
		waiting:  map[int64]pending{},
		byTarget: map[string]*tab{},
		sessions: map[string]*tab{},
		receive:  func(browser.Event) {},
	}
	if err := l.open(ctx); err != nil {
		// The rest of the address may hold a token.
		return nil, fmt.Errorf("no browser answers at %s (%w): start one with --remote-debugging-port and its own "+
			"--user-data-dir, or correct --cdp", endpoint.Host, withoutURL(err))
	}
	return l, nil
}

func (l *Link) open(ctx context.Context) error {
	address, err := l.socketAddress(ctx)
	if err != nil {
		return err
	}
	dialer := websocket.Dialer{ReadBufferSize: 64 << 10, WriteBufferSize: 64 << 10}
	socket, response, err := dialer.DialContext(ctx, address, nil)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	l.socket, l.transport = socket, rpc.WebSocket(socket)
	socket.SetReadLimit(maxEvent)
	go l.read()
	if err := l.call(ctx, "Target.setDiscoverTargets", args{"discover": true, "filter": []args{{"type": "page"}}}, nil); err != nil {
		l.Close()
		return err
	}
	// New tabs wait, so that those which an attached one opens send nothing unseen.
	waiting := args{"autoAttach": true, "waitForDebuggerOnStart": true, "flatten": true, "filter": []args{{"type": "page"}}}
	if err := l.call(ctx, "Target.setAutoAttach", waiting, nil); err != nil {
		l.Close()
		return err
	}
	// Without this, only the paths of downloads are missing.
	l.send("", "Browser.setDownloadBehavior", args{"behavior": "default", "eventsEnabled": true})
	return nil
}

func (l *Link) socketAddress(ctx context.Context) (string, error) {
	if strings.HasPrefix(l.endpoint.Scheme, "ws") && len(l.endpoint.Path) > 1 {
		return l.endpoint.String(), nil
	}
	var version struct {
		Address string `json:"webSocketDebuggerUrl"`
	}
	if err := l.get(ctx, "/json/version", &version); err != nil {
		return "", err
	}
	address, err := url.Parse(version.Address)
	if err != nil {
		return "", err
	}
	// Behind a tunnel, the browser names a port that only it can see.
	address.Scheme, address.Host = strings.Replace(httpScheme[l.endpoint.Scheme], "http", "ws", 1), l.endpoint.Host
	return address.String(), nil
}

func (l *Link) get(ctx context.Context, path string, result any) error {
	address := url.URL{Scheme: httpScheme[l.endpoint.Scheme], Host: l.endpoint.Host, Path: path, RawQuery: l.endpoint.RawQuery}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address.String(), nil)
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK || json.NewDecoder(io.LimitReader(response.Body, maxList)).Decode(result) != nil {
		return fmt.Errorf("%s gave %s, and not a browser's answer", path, response.Status)
	}
	return nil
}

func withoutURL(err error) error {
	if request, ok := errors.AsType[*url.Error](err); ok {
		return request.Err
	}
	return err
}
