package audit

import (
	"cmp"
	"context"
	"crypto/tls"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"strconv"
	"strings"
	"time"

	"go.opentelemetry.io/otel/exporters/otlp/otlplog/otlploghttp"
	sdklog "go.opentelemetry.io/otel/sdk/log"

	"github.com/terminal-to-web/ttw/internal/network"
)

// collector is the OTLP exporter, with what it does not tell of the last response. It takes one batch at a time.
type collector struct {
	exporter  sdklog.Exporter
	transport http.RoundTripper

	status     int // 0 when there was no response
	retryAfter time.Duration
}

// newCollector prefers the config's collector, which a team may have fixed, to the environment's.
// The exporter does not retry: the outbox does that, and outlives the process.
func newCollector(opts Options) (*collector, error) {
	c := &collector{}
	options := []otlploghttp.Option{otlploghttp.WithRetry(otlploghttp.RetryConfig{}), otlploghttp.WithHTTPClient(&http.Client{Transport: c})}
	if opts.Endpoint != "" {
		endpoint, err := url.Parse(opts.Endpoint)
		if err != nil || endpoint.Host == "" || (endpoint.Scheme != "http" && endpoint.Scheme != "https") {
			return nil, fmt.Errorf("%q is not an address such as https://collector.example.com:4318", opts.Endpoint)
		}
		if !strings.HasSuffix(endpoint.Path, "/v1/logs") {
			endpoint = endpoint.JoinPath("/v1/logs")
		}
		options = append(options, otlploghttp.WithEndpointURL(endpoint.String()))
	}
	if len(opts.Headers) > 0 {
		options = append(options, otlploghttp.WithHeaders(opts.Headers))
	}
	var err error
	if c.transport, err = opts.transport(); err != nil {
		return nil, err
	}
	c.exporter, err = otlploghttp.New(context.Background(), options...)
	return c, err
}

// transport reads the standard variables for certificates, which the exporter leaves to whoever gives it a client.
func (o Options) transport() (http.RoundTripper, error) {
	variable := func(name string) string {
		if !o.FromEnv {
			return ""
		}
		return cmp.Or(os.Getenv("OTEL_EXPORTER_OTLP_LOGS_"+name), os.Getenv("OTEL_EXPORTER_OTLP_"+name))
	}
	o.Network.CAFile = cmp.Or(variable("CERTIFICATE"), o.Network.CAFile)
	transport, err := network.Transport(o.Network)
	if err != nil || variable("CLIENT_CERTIFICATE") == "" {
		return transport, err
	}
	certificate, err := tls.LoadX509KeyPair(variable("CLIENT_CERTIFICATE"), variable("CLIENT_KEY"))
	transport.TLSClientConfig.Certificates = []tls.Certificate{certificate}
	return transport, err
}

func (c *collector) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := c.transport.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	c.status = response.StatusCode
	after := response.Header.Get("Retry-After")
	if seconds, err := strconv.ParseInt(after, 10, 32); err == nil {
		c.retryAfter = time.Duration(seconds) * time.Second
	} else if at, err := http.ParseTime(after); err == nil {
		c.retryAfter = time.Until(at)
	}
	return response, nil
}

// delivery is what became of a batch, in the terms of the OTLP specification.
type delivery int

const (
	taken   delivery = iota // wholly or in part; it is never sent again
	refused                 // sending it again would not help
	retry
)

func (c *collector) send(ctx context.Context, records []sdklog.Record) (delivery, error) {
	c.status, c.retryAfter = 0, 0
	err := c.exporter.Export(ctx, records)
	switch c.status {
	case 0, http.StatusTooManyRequests, http.StatusBadGateway, http.StatusServiceUnavailable, http.StatusGatewayTimeout:
		return retry, err
	}
	if c.status < http.StatusMultipleChoices {
		return taken, err
	}
	return refused, err
}
