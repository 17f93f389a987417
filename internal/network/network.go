// Package network reaches a company's own servers, through its proxy and with its certificate authority.
package network

import (
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"net/http"
	"net/url"

	"golang.org/x/net/http/httpproxy"

	"github.com/terminal-to-web/ttw/internal/config"
	"github.com/terminal-to-web/ttw/internal/textfile"
)

// Transport applies the settings. Where they name no proxy, the process's own variables count.
func Transport(settings config.Network) (*http.Transport, error) {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.TLSClientConfig = &tls.Config{}
	if settings.Proxy != "" {
		proxyFor := (&httpproxy.Config{HTTPProxy: settings.Proxy, HTTPSProxy: settings.Proxy, NoProxy: settings.NoProxy}).ProxyFunc()
		transport.Proxy = func(r *http.Request) (*url.URL, error) { return proxyFor(r.URL) }
	}
	if settings.CAFile == "" {
		return transport, nil
	}
	pem, err := textfile.Read(settings.CAFile)
	if err != nil {
		return nil, fmt.Errorf("cannot read network.caFile: %w", err)
	}
	roots, err := x509.SystemCertPool()
	if err != nil {
		return nil, err
	}
	if !roots.AppendCertsFromPEM(pem) {
		return nil, fmt.Errorf("network.caFile: %s holds no certificate in PEM form", settings.CAFile)
	}
	transport.TLSClientConfig.RootCAs = roots
	return transport, nil
}
