//go:build linux || darwin

package supervisor

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"net"
	"sync"
	"time"
)

const certifiedFor = 365 * 24 * time.Hour

// authority certifies the proxy as a registry, so that it can add a token to requests by HTTPS.
// Only the session's commands trust it, and its key is never written down.
type authority struct {
	mu     sync.Mutex
	root   *tls.Certificate
	leaves map[string]*tls.Certificate
}

// certify returns the certificate for a host, or for "" the authority's own.
func (a *authority) certify(host string) (*tls.Certificate, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	var err error
	if a.root == nil {
		a.leaves = map[string]*tls.Certificate{}
		a.root, err = sign(&x509.Certificate{
			Subject: pkix.Name{CommonName: "ttw sandbox"}, IsCA: true, BasicConstraintsValid: true, KeyUsage: x509.KeyUsageCertSign,
		}, nil)
	}
	if host == "" || err != nil {
		return a.root, err
	}
	if a.leaves[host] == nil {
		leaf := &x509.Certificate{
			Subject:  pkix.Name{CommonName: "ttw sandbox proxy"},
			KeyUsage: x509.KeyUsageDigitalSignature, ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth},
		}
		if address := net.ParseIP(host); address != nil {
			leaf.IPAddresses = []net.IP{address}
		} else {
			leaf.DNSNames = []string{host}
		}
		a.leaves[host], err = sign(leaf, a.root)
	}
	return a.leaves[host], err
}

// sign makes a key and its certificate. With no issuer, that is its own.
func sign(template *x509.Certificate, issuer *tls.Certificate) (*tls.Certificate, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, err
	}
	if issuer == nil {
		issuer = &tls.Certificate{Leaf: template, PrivateKey: key}
	}
	template.NotBefore, template.NotAfter = time.Now().Add(-time.Hour), time.Now().Add(certifiedFor)
	raw, err := x509.CreateCertificate(rand.Reader, template, issuer.Leaf, &key.PublicKey, issuer.PrivateKey)
	if err != nil {
		return nil, err
	}
	leaf, err := x509.ParseCertificate(raw)
	return &tls.Certificate{Certificate: [][]byte{raw}, PrivateKey: key, Leaf: leaf}, err
}
