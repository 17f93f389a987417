package guard_test

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/terminal-to-web/ttw/internal/testkit/harness"
	"github.com/terminal-to-web/ttw/policy"
)

// bundleServer serves one archive to callers with the right token.
type bundleServer struct {
	*httptest.Server
	mu        sync.Mutex
	archive   string
	unchanged int // how often the caller had it already
}

func newBundleServer(t *testing.T) *bundleServer {
	s := &bundleServer{}
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		defer s.mu.Unlock()
		etag := fmt.Sprintf(`"%x"`, sha256.Sum256([]byte(s.archive)))
		switch {
		case r.Header.Get("Authorization") != "Bearer t0ken":
			w.WriteHeader(http.StatusUnauthorized)
		case s.archive == "" || r.URL.Path != "/ttw/bundle.tar.gz":
			w.WriteHeader(http.StatusNotFound)
		case r.Header.Get("If-None-Match") == etag:
			s.unchanged++
			w.WriteHeader(http.StatusNotModified)
		default:
			w.Header().Set("ETag", etag)
			fmt.Fprint(w, s.archive)
		}
	}))
	t.Cleanup(s.Close)
	return s
}

func (s *bundleServer) serve(archive string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.archive = archive
}

// tamper replaces text inside an archive with as much other text.
func tamper(t *testing.T, archive, from, to string) string {
	t.Helper()
	reader, err := gzip.NewReader(strings.NewReader(archive))
	if err != nil {
		t.Fatal(err)
	}
	plain, err := io.ReadAll(reader)
	if err != nil || !bytes.Contains(plain, []byte(from)) {
		t.Fatalf("no %q in the archive: %v", from, err)
	}
	var out strings.Builder
	writer := gzip.NewWriter(&out)
	if _, err := writer.Write(bytes.ReplaceAll(plain, []byte(from), []byte(to))); err != nil || writer.Close() != nil {
		t.Fatal(err)
	}
	return out.String()
}

// publisher is a user who has followed the docs to a signed bundle.tar.gz, from policy/ and private.pem.
func publisher(t *testing.T) user {
	u := newUser(t)
	u.withOPA()
	u.says(u.followDocs("teams.md", "## Publish a bundle"), 0, "revision v1, signed")
	return u
}

func (u user) build(text string, args ...string) string {
	u.t.Helper()
	u.Write("next/policy.yaml", text)
	u.Must("ttw-guard", append([]string{"bundle", "build", "next", "-o", "next.tar.gz"}, args...)...)
	return u.Read("next.tar.gz")
}

func (u user) eventuallySays(command, text string) {
	u.t.Helper()
	harness.Eventually(u.t, fmt.Sprintf("%q about %q", text, command), func() bool { return strings.Contains(u.hook(command).Stderr, text) })
}

func TestTheOrgLayer(t *testing.T) {
	u, server := publisher(t), newBundleServer(t)
	u.Write("~/.ttw/config.json", fmt.Sprintf(`{"org": {"url": %q, "token": "t0ken", "publicKey": %q, "pollSeconds": 1}}`,
		server.URL+"/ttw/bundle.tar.gz", u.Path("public.pem")))
	u.want(policy.Deny, allowed, "never been fetched", "org.url")

	server.serve(u.Read("bundle.tar.gz"))
	u.eventuallySays("make deploy", "Deploys go through CI")
	u.want(policy.Allow, allowed)
	harness.Eventually(t, "a poll with the ETag", func() bool {
		server.mu.Lock()
		defer server.mu.Unlock()
		return server.unchanged > 0
	})

	u.Write(userPolicy, "allow: [make deploy]\nrules: {deny-make-deploy: off}")
	u.want(policy.Deny, "make deploy", "only the org can override")
	u.Write(userPolicy, "allow: [make deploy, frob]")

	second := u.build("deny: [frob]", "--revision", "v2", "--signing-key", "private.pem")
	u.Must("openssl", "genpkey", "-algorithm", "RSA", "-out", "other.pem")
	for problem, archive := range map[string]string{
		"changed after it was signed": tamper(t, second, "frob", "xxxx"),
		"not signed":                  u.build("deny: [frob]"),
		"not by this key":             u.build("deny: [frob]", "--signing-key", "other.pem"),
		"larger than 16 MiB":          strings.Repeat("x", 17<<20),
		"not a bundle":                "<html>Sign in to the network</html>",
	} {
		server.serve(archive)
		u.eventuallySays(allowed, problem)
		u.want(policy.Deny, "make deploy", "revision v1 stays in force")
		u.says(u.Run("ttw-guard", "status"), 1, problem)
	}

	server.serve(second)
	u.eventuallySays("frob", "deny-frob")
	u.want(policy.Defer, "make test") // only the first revision allowed it

	server.serve(u.Read("bundle.tar.gz"))
	u.eventuallySays(allowed, "revision v1 is older")
	u.want(policy.Deny, "frob", "revision v2 stays in force")

	server.Close()
	u.StopServices()
	u.want(policy.Deny, "frob", "deny-frob")
	u.says(u.Run("ttw-guard", "status"), 1, "revision v2 stays in force")
}

func TestStatusWaitsForASlowBundleServer(t *testing.T) {
	u := publisher(t)
	archive := u.Read("bundle.tar.gz")
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		time.Sleep(6 * time.Second)
		fmt.Fprint(w, archive)
	}))
	defer server.Close()
	u.Write("~/.ttw/config.json", fmt.Sprintf(`{"org": {"url": %q, "publicKey": %q}}`, server.URL+"/bundle.tar.gz", u.Read("public.pem")))
	u.says(u.Run("ttw-guard", "status"), 0, "revision v1 from")
}

func TestBundlesTravelToAndFromStockOPA(t *testing.T) {
	u, opa := publisher(t), harness.Tool(t, "opa")
	u.says(u.Feed("data.deny[0].command\n", opa, "run", "--bundle", "--verification-key", "public.pem", "--history", u.Path("history"), "bundle.tar.gz"), 0, "make deploy")
	u.Write("tampered.tar.gz", tamper(t, u.Read("bundle.tar.gz"), "make deploy", "make xxxxxx"))
	u.says(u.Run(opa, "run", "--bundle", "--verification-key", "public.pem", "tampered.tar.gz"), 1, "digest mismatch")
	u.says(u.Run("ttw-guard", "bundle", "verify", "--verification-key", "public.pem", "tampered.tar.gz"), 1, "changed after it was signed")
	u.says(u.Run("ttw-guard", "bundle", "verify", "bundle.tar.gz"), 1, "give the public key")

	server := newBundleServer(t)
	u.Write("~/.ttw/config.json", fmt.Sprintf(`{"org": {"url": %q, "token": "t0ken", "publicKey": %q}}`, server.URL+"/ttw/bundle.tar.gz", u.Read("public.pem")))
	u.Write("plain/a.rego", "package ttw\n\ndeny contains {\"rule\": \"no-frob\"} if input.program == \"frob\"\n")
	u.Write("migrations/1.sql", "")
	u.Must("ttw-guard", "bundle", "export", "builtin", "builtin")
	for _, test := range []struct{ dir, command, rule string }{
		{"plain", "frob", "no-frob (org)"},
		{"policy", "echo > migrations/1.sql", "applied-migration (org)"},
		{"builtin", denied, "(org)"},
	} {
		u.Must(opa, "build", "--bundle", "--revision", test.dir, "--signing-key", "private.pem", "-o", "stock.tar.gz", test.dir)
		server.serve(u.Read("stock.tar.gz"))
		u.says(u.Run("ttw-guard", "status"), 0, "revision "+test.dir+" from")
		u.says(u.Run("ttw-guard", "check", "--permission-mode", "restricted", test.command), 5, test.rule)
	}
	u.Must("ttw-guard", "bundle", "export", "org", filepath.Join(u.Home, "org.tar.gz"))
}
