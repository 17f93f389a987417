package guard

import (
	"encoding/pem"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"sync"
	"testing"
	"time"

	"github.com/terminal-to-web/ttw/internal/grants"
	"github.com/terminal-to-web/ttw/internal/unblock"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/engine"
	"github.com/terminal-to-web/ttw/policy/internal/layer"
)

const orgSecret = "a secret that the test shares with itself"

// orgServer answers every request with a signed bundle.
func (m *machine) orgServer(source layer.Source, revision string) http.Handler {
	m.t.Helper()
	compiled, err := layer.Compile(source, "org")
	m.check(err)
	archive, err := engine.Pack(compiled.Bundle, revision, &engine.Key{Text: orgSecret, Algorithm: "HS256"})
	m.check(err)
	return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(archive) })
}

// orgConfig gives the config that names a bundle's server, with more keys.
func (m *machine) orgConfig(server, more string) string {
	return fmt.Sprintf(`{"org": {"url": %q, "publicKey": %q, "algorithm": "HS256"}, %s}`, server+"/b.tar.gz", m.write("key", orgSecret), more)
}

// serveOrg serves a signed bundle, and returns the config that names it.
func (m *machine) serveOrg(source layer.Source) string {
	m.t.Helper()
	server := httptest.NewServer(m.orgServer(source, "v1"))
	m.t.Cleanup(server.Close)
	return m.orgConfig(server.URL, "")
}

func TestNothingLocalLoosensTheOrg(t *testing.T) {
	m := newMachine(t)
	m.write("project/plans.db", "")
	m.write(".ttw/config.json", m.serveOrg(layer.Source{
		"policy.yaml": []byte(`
deny: [wipe]
ask: [{command: ship, unattended: defer}]
secret_paths: ["*.db", .env]
sites: {deny: [hr.test], read_only: [mail.test]}
rules: {elevate: deny, submit-form: ask}
`),
		"a.rego": []byte(`package ttw
deny contains {"rule": "stay-inside"} if { input.op == "write"; not data.ttw.lib.in_workspace }`),
	}))
	m.check(m.Refresh(t.Context(), true))
	local := `
allow: [wipe, ship, sudo, cat, curl, touch]
workspaces: [~/other]
sites: {allow: [hr.test], development: [hr.test, a.test, mail.test]}
rules: {deny-wipe: off, ask-ship: allow, stay-inside: off, listed-secret: off, listed-site: off,
  secret-file: off, overwrite-secret: off, denied-site: off, elevate: off, submit-form: off, read-only-site: off}
`
	m.write(userPolicy, local)
	m.write(projectPolicy, local)
	m.trust()
	m.write(".ttw/policy/programs/harmless/data.yaml", "{names: wipe, effects: read-only}")
	m.check(grants.Save(m.home, grants.Grants{Act: []string{"https://hr.test"}}))

	for _, until := range []time.Time{{}, time.Now().Add(time.Hour)} {
		m.check(unblock.Pause(m.home, until))
		for _, command := range []string{"wipe", "cat plans.db", "cat .env", "curl https://hr.test", "sudo ls", "touch ~/other/a"} {
			if d := m.want(policy.Deny, command); d.Code != "" || d.Findings[0].Layer != Org || d.Revisions[Org] != "v1" {
				t.Errorf("%s: %+v", command, d)
			}
		}
		m.wantWarning(m.want(policy.Ask, "ship", "echo > plans.db"), "deny-wipe is the org's rule")
		m.wantOf(m.browse("read", "https://hr.test"), policy.Deny)
		m.wantOf(m.browse("send", "https://mail.test"), policy.Deny)
		m.wantOf(m.browse("submit", "https://a.test"), policy.Ask)
		unattended := m.request("ship")
		unattended.Mode = policy.FullAuto
		m.wantOf(unattended, policy.Deny)
	}
	m.check(unblock.Pause(m.home, time.Time{}))
	m.want(policy.Allow, "cat ~/.ssh/id_rsa") // not the org's concern, so the user may
}

func TestTheSystemConfigOutranksTheUsers(t *testing.T) {
	m := newMachine(t)
	system := m.write("etc/config.json", m.serveOrg(layer.Source{"policy.yaml": []byte("deny: [wipe]")}))
	m.write(".ttw/config.json", m.serveOrg(layer.Source{"policy.yaml": []byte("allow: [wipe]")}))
	m.check(m.Refresh(t.Context(), true))
	m.want(policy.Deny, "wipe")

	m.check(os.Chmod(system, 0o666))
	m.wantFailure(m.request("ls"), "must belong to root")
	m.check(os.Chmod(system, 0o644))
	m.system.Owner++
	m.restart()
	m.wantFailure(m.request("ls"), "must belong to root")
}

func TestAnOrgWithNoKeyDenies(t *testing.T) {
	m := newMachine(t)
	m.write(".ttw/config.json", `{"org": {"url": "https://policy.example.test/b.tar.gz"}}`)
	m.wantFailure(m.request("ls"), "must be signed")
}

func TestAnotherOrgAddressIsNotOlder(t *testing.T) {
	m := newMachine(t)
	older := m.serveOrg(layer.Source{"policy.yaml": []byte("deny: [frob]")})
	newer := httptest.NewServer(m.orgServer(layer.Source{"policy.yaml": []byte("deny: [wipe]")}, "v9"))
	defer newer.Close()
	m.write(".ttw/config.json", m.orgConfig(newer.URL, ""))
	m.check(m.Refresh(t.Context(), true))
	m.want(policy.Deny, "wipe")
	m.write(".ttw/config.json", older)
	m.check(m.Refresh(t.Context(), true))
	m.want(policy.Deny, "frob")
	m.want(policy.Defer, "wipe")
}

func TestTheOrgIsReachedThroughAProxyOrWithItsOwnAuthority(t *testing.T) {
	m := newMachine(t)
	bundle := m.orgServer(layer.Source{"policy.yaml": []byte("deny: [wipe]")}, "v1")
	proxy := httptest.NewServer(bundle)
	defer proxy.Close()
	m.write(".ttw/config.json", m.orgConfig("http://policy.example.test", fmt.Sprintf(`"network": {"proxy": %q}`, proxy.URL)))
	m.check(m.Refresh(t.Context(), true))
	m.want(policy.Deny, "wipe")

	m = newMachine(t)
	private := httptest.NewTLSServer(bundle)
	defer private.Close()
	m.write(".ttw/config.json", m.orgConfig(private.URL, ""))
	m.wantFailure(m.request("ls"), "network.caFile")
	m.write(".ttw/ca.pem", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: private.Certificate().Raw})))
	m.write(".ttw/config.json", m.orgConfig(private.URL, `"network": {"caFile": "ca.pem"}`))
	m.check(m.Refresh(t.Context(), true))
	m.want(policy.Deny, "wipe")
}

func TestTheOrgCapsThePreset(t *testing.T) {
	m := newMachine(t)
	m.write(".ttw/config.json", m.serveOrg(layer.Source{"policy.yaml": []byte("max_preset: edit")}))
	m.check(m.Refresh(t.Context(), true))
	m.write(userPolicy, "preset: develop\nmax_preset: contained")
	m.want(policy.Allow, "mkdir out")
	m.want(policy.Defer, "go test ./...")
	asked := m.request("go test ./...")
	asked.Preset = "develop"
	m.wantOf(asked, policy.Defer)
	m.write(userPolicy, "preset: read")
	m.want(policy.Defer, "mkdir out")
}

// This is for the race detector: all four layers, shared by decisions while one of them changes.
func TestDecisionsShareNoWrites(t *testing.T) {
	m := newMachine(t)
	m.write(".ttw/config.json", m.serveOrg(layer.Source{"policy.yaml": []byte("secret_paths: [~/plans]")}))
	m.check(m.Refresh(t.Context(), true))
	m.write(projectPolicy, "ask: [frob]")
	var all sync.WaitGroup
	for worker := range 8 {
		all.Go(func() {
			for i := range 20 {
				m.want(policy.Deny, fmt.Sprintf("frob %d; mkdir %d; cat ~/plans", worker, i))
			}
		})
	}
	for i := range 5 {
		m.write(userPolicy, fmt.Sprintf("allow: [mkdir, tool%d]\nrules: {secret-file: off}", i))
		m.want(policy.Allow, fmt.Sprintf("tool%d", i))
	}
	all.Wait()
}
