package engine

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"

	"github.com/open-policy-agent/opa/v1/download"
	"github.com/open-policy-agent/opa/v1/logging"
	"github.com/open-policy-agent/opa/v1/plugins/rest"

	"github.com/terminal-to-web/ttw/internal/config"
	"github.com/terminal-to-web/ttw/internal/network"
)

// Remote is where a signed bundle is served.
type Remote struct {
	URL   string
	Token string // sent as a bearer token, unless empty
	Key   Key

	Network config.Network
}

// Download fetches and verifies the bundle with OPA's downloader, and returns
// it with its ETag. The archive is nil when the server's copy still has the given ETag.
func (r Remote) Download(ctx context.Context, etag string) (archive []byte, newETag string, err error) {
	address, err := url.Parse(r.URL)
	if err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https" {
		return nil, "", fmt.Errorf("%q is not an http or https address", r.URL)
	}
	path := strings.TrimPrefix(address.RequestURI(), "/")
	address.Path, address.RawPath, address.RawQuery = "", "", ""
	service, err := json.Marshal(map[string]any{"url": address.String(), "credentials": map[string]string{"plugin": "ttw"}})
	if err != nil {
		return nil, "", err
	}
	base, err := network.Transport(r.Network)
	if err != nil {
		return nil, "", err
	}
	defer base.CloseIdleConnections()
	client, err := rest.New(service, nil, rest.Logger(logging.NewNoOpLogger()),
		rest.AuthPluginLookup(func(string) rest.HTTPAuthPlugin { return transport{r.Token, base} }))
	if err != nil {
		return nil, "", err
	}

	updates := make(chan download.Update, 1)
	downloader := download.New(download.Config{}, client, path).WithBundlePersistence(true).
		WithBundleVerificationConfig(r.Key.verification()).WithSizeLimitBytes(MaxSize).
		WithCallback(func(_ context.Context, update download.Update) error {
			updates <- update
			return nil
		})
	downloader.SetCache(etag)
	if err := downloader.Trigger(ctx); err != nil {
		return nil, "", explain(err)
	}
	update := <-updates
	if update.Bundle == nil {
		return nil, update.ETag, nil
	}
	archive, err = io.ReadAll(update.Raw)
	return archive, update.ETag, err
}

// transport is the downloader's HTTP side. OPA's own bearer plugin would do,
// but it puts no bound on the size of a reply.
type transport struct {
	token string
	base  http.RoundTripper
}

func (t transport) NewClient(rest.Config) (*http.Client, error) {
	return &http.Client{Transport: t}, nil
}

func (t transport) Prepare(request *http.Request) error {
	if t.token != "" {
		request.Header.Set("Authorization", "Bearer "+t.token)
	}
	return nil
}

func (t transport) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := t.base.RoundTrip(request)
	if err != nil || response.StatusCode != http.StatusOK {
		return response, err
	}
	defer response.Body.Close()
	archive, err := io.ReadAll(io.LimitReader(response.Body, MaxSize+1))
	if err != nil {
		return nil, err
	}
	if len(archive) > MaxSize {
		return nil, errTooLarge
	}
	if err := checkSize(archive); err != nil {
		return nil, err
	}
	response.Body = io.NopCloser(bytes.NewReader(archive))
	return response, nil
}
