//go:build linux || darwin

package supervisor

import (
	"cmp"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"software.sslmate.com/src/go-pkcs12"

	"github.com/terminal-to-web/ttw/internal/disk"
	"github.com/terminal-to-web/ttw/policy/sandbox"
	"github.com/terminal-to-web/ttw/policy/sandbox/registries"
)

const maxRootsFile = 4 << 20

// trust has a command trust the authority beside all that it trusts already. The zero value is for one with no token that goes by HTTPS.
type trust struct {
	source    string // differs when anything that it was made from does
	authority *authority
	env       []string
	extended  map[string]string     // by file of certificates, a copy that has the authority's too
	javaStore string                // a trust store, if Java needs one
	roots     func() *x509.CertPool // what the proxy trusts for the command
}

// trustFor uses the last command's again if it can, as there are hundreds of certificates to read.
func (l *layout) trustFor(session sandbox.Session, c *command) (*trust, error) {
	system, files := c.certificateFiles()
	var source strings.Builder
	fmt.Fprint(&source, c.gateway.settings.NeedsJavaCertificate)
	for _, name := range slices.Sorted(maps.Keys(c.plan.Limits.Registries.RootsVariables)) {
		fmt.Fprintln(&source, name, c.env[name])
	}
	for _, file := range files {
		if info, err := os.Stat(c.inWorkspace(file)); err == nil {
			fmt.Fprintln(&source, file, info.Size(), info.ModTime())
		}
	}
	if last := l.trust.Load(); last != nil && last.source == source.String() {
		return last, nil
	}
	t := &trust{source: source.String(), authority: &l.authority, extended: map[string]string{}}
	if err := t.write(session, c, system, files); err != nil {
		return nil, err
	}
	l.trust.Store(t)
	return t, nil
}

func (t *trust) write(session sandbox.Session, c *command, system string, files []string) error {
	root, err := t.authority.certify("")
	if err != nil {
		return err
	}
	own := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: root.Leaf.Raw})
	var all []byte
	for _, file := range files {
		text, _ := disk.ReadPlain(c.inWorkspace(file), maxRootsFile) // the command could not have used it either
		text = distinctCertificates(text)
		all = append(all, text...)
		if t.extended[file], err = publish(session, "roots.pem", append(text, own...)); err != nil {
			return err
		}
	}
	all = distinctCertificates(all)
	allFile, err := publish(session, "roots.pem", slices.Concat(all, own))
	if err != nil {
		return err
	}
	for name, kind := range c.plan.Limits.Registries.RootsVariables {
		file := map[string]string{"none": t.extended[c.env[name]], "system": t.extended[cmp.Or(c.env[name], system)], "all": allFile}[kind]
		t.env = append(t.env, name+"="+file)
	}
	t.roots = sync.OnceValue(func() *x509.CertPool {
		pool, err := x509.SystemCertPool()
		if err != nil {
			pool = x509.NewCertPool()
		}
		pool.AppendCertsFromPEM(all)
		return pool
	})
	if c.gateway.settings.NeedsJavaCertificate {
		t.javaStore, err = javaTrustStore(session, slices.Concat(all, own))
	}
	return err
}

// certificateFiles lists the system's file of certificates, and each that a command's variables and settings name. An unset variable gives "".
func (c *command) certificateFiles() (system string, files []string) {
	rules := c.plan.Limits.Registries
	if at := slices.IndexFunc(rules.SystemRoots, disk.Exists); at >= 0 {
		system = rules.SystemRoots[at]
	}
	files = []string{system}
	for name := range rules.RootsVariables {
		files = append(files, c.env[name])
	}
	for _, file := range c.gateway.settings.Files {
		files = append(files, file.Roots...)
	}
	for _, path := range rules.RootsSettings {
		files = append(files, registries.Roots(rules, c.inWorkspace(path))...)
	}
	return system, slices.Compact(slices.Sorted(slices.Values(files)))
}

func (c *command) inWorkspace(path string) string {
	path = c.files.expand(path)
	if path == "" || filepath.IsAbs(path) || len(c.plan.Workspaces) == 0 {
		return path
	}
	return filepath.Join(c.plan.Workspaces[0], path)
}

// distinctCertificates returns each certificate of a PEM file once, without a key that the file may also hold.
func distinctCertificates(text []byte) (certificates []byte) {
	seen := map[string]bool{}
	for block, rest := pem.Decode(text); block != nil; block, rest = pem.Decode(rest) {
		if block.Type == "CERTIFICATE" && !seen[string(block.Bytes)] {
			seen[string(block.Bytes)] = true
			certificates = append(certificates, pem.EncodeToMemory(block)...)
		}
	}
	return certificates
}

func javaTrustStore(session sandbox.Session, text []byte) (string, error) {
	var entries []pkcs12.TrustStoreEntry
	for block, rest := pem.Decode(text); block != nil; block, rest = pem.Decode(rest) {
		if certificate, err := x509.ParseCertificate(block.Bytes); err == nil {
			entries = append(entries, pkcs12.TrustStoreEntry{Cert: certificate, FriendlyName: strconv.Itoa(len(entries))})
		}
	}
	store, err := pkcs12.Passwordless.EncodeTrustStoreEntries(entries, "")
	if err != nil {
		return "", err
	}
	return publish(session, "roots.p12", store)
}
