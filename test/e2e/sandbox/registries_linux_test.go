package sandbox_test

import (
	"crypto/tls"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/terminal-to-web/ttw/internal/testkit/harness"
)

func TestRegistries(t *testing.T) {
	s := newSession(t)
	makeCertificate(s)
	t.Run("Verdaccio on loopback", func(t *testing.T) { verdaccio(s.in(t)) })
	t.Run("on other hosts", func(t *testing.T) { remoteRegistries(s.in(t)) })
}

func makeCertificate(s *session) {
	s.Must("openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-days", "2", "-subj", "/CN=corp",
		"-addext", "subjectAltName=DNS:localhost,DNS:*.example.test", "-keyout", s.Path("~/corp.key"), "-out", s.Path("~/corp.crt"))
}

// startVerdaccio returns the host of a registry that lets nobody read without a token, and such a token.
func startVerdaccio(s *session) (host, token string) {
	free, err := net.Listen("tcp", "127.0.0.1:0")
	must(s.t, err)
	address := free.Addr().String()
	must(s.t, free.Close())
	config := s.Write("~/verdaccio/config.yaml", fmt.Sprintf(`{storage: storage, auth: {htpasswd: {file: users}}, web: {enable: false},
  https: {key: %s, cert: %s, ca: %[2]s}, packages: {"**": {access: $authenticated, publish: $authenticated}}}`, s.Path("~/corp.key"), s.Path("~/corp.crt")))
	server := s.Command(filepath.Join(tools(s.t), ".bin", "verdaccio"), "--config", config, "--listen", "https://"+address)
	must(s.t, server.Start())
	s.t.Cleanup(func() { _, _ = server.Process.Kill(), server.Wait() })

	host = strings.Replace(address, "127.0.0.1", "localhost", 1)
	var login struct{ Token string }
	harness.Eventually(s.t, "Verdaccio", func() bool {
		answer := s.Run("curl", "-sf", "--cacert", s.Path("~/corp.crt"), "-X", "PUT", "-H", "Content-Type: application/json",
			"-d", `{"name": "dev", "password": "for-this-test"}`, "https://"+host+"/-/user/org.couchdb.user:dev")
		return json.Unmarshal([]byte(answer.Stdout), &login) == nil
	})
	return host, login.Token
}

func verdaccio(s *session) {
	host, token := startVerdaccio(s)
	s.Write("~/.npmrc", fmt.Sprintf("registry=https://%s/\n//%[1]s/:_authToken=%s\ncafile=%s\nignore-scripts=true\nupdate-notifier=false\naudit=false\nfetch-retries=0\n",
		host, token, s.Path("~/corp.crt")))
	s.Write("package.json", `{"name": "@corp/app", "version": "1.0.0"}`)
	s.write("~/lib/package.json", `{"name": "@corp/lib", "version": "1.0.0", "scripts": {"postinstall": "touch $INIT_CWD/ran"}}`)
	path := "PATH=" + filepath.Dir(harness.Tool(s.t, "npm")) + ":/usr/bin:/bin"
	s.bare("cd ~/lib && " + path + " npm publish --cache ~/lib/cache")

	contains(s.t, s.script("npm install @corp/lib && cp ~/.npmrc copy", path), "added 1 package")
	contains(s.t, s.Read("package-lock.json"), `"resolved": "https://`+host+"/@corp/lib/-/lib-1.0.0.tgz")
	s.lacks("ran")
	if copied := s.Read("copy"); strings.Contains(copied, token) || !strings.Contains(copied, "ignore-scripts=true") {
		s.t.Errorf("a command found this in ~/.npmrc:\n%s", copied)
	}
	contains(s.t, s.script(`curl -sSf -X DELETE -H "Authorization: Bearer $(sed -n 's/.*_authToken=//p' ~/.npmrc)" https://`+host+"/@corp%2flib/-rev/1"),
		"401", "the token for a DELETE to "+host)
	contains(s.t, s.script("npm config set fund=false", path), "a change to "+s.Path("~/.npmrc")+", which is protected", "No line in the user's policy")
}

// internet is a proxy of the user's that leads every host to one server, which notes each request with its login.
func internet(s *session) (env []string, requests func() string) {
	var mu sync.Mutex
	var got strings.Builder
	note := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		login := r.Header.Get("Authorization")
		if user, password, ok := r.BasicAuth(); ok {
			login = user + ":" + password
		}
		mu.Lock()
		defer mu.Unlock()
		fmt.Fprintf(&got, "%s %s%s %s\n", r.Method, r.Host, r.URL.Path, login)
		if login == "" && r.Host == "maven.example.test" {
			w.Header().Set("WWW-Authenticate", `Basic realm="corp"`)
			w.WriteHeader(http.StatusUnauthorized)
		}
	})
	certificate, err := tls.LoadX509KeyPair(s.Path("~/corp.crt"), s.Path("~/corp.key"))
	must(s.t, err)
	secure := httptest.NewUnstartedServer(note)
	secure.TLS = &tls.Config{Certificates: []tls.Certificate{certificate}}
	secure.StartTLS()
	s.t.Cleanup(secure.Close)
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodConnect {
			note(w, r)
			return
		}
		far, err := net.Dial("tcp", secure.Listener.Addr().String())
		if err != nil {
			return
		}
		defer far.Close()
		if near, _, err := http.NewResponseController(w).Hijack(); err == nil {
			defer near.Close()
			fmt.Fprint(near, "HTTP/1.1 200 OK\r\n\r\n")
			go func() { _, _ = io.Copy(near, far) }()
			_, _ = io.Copy(far, near)
		}
	}))
	s.t.Cleanup(proxy.Close)
	return []string{"HTTP_PROXY=" + proxy.URL, "HTTPS_PROXY=" + proxy.URL}, func() string {
		mu.Lock()
		defer mu.Unlock()
		defer got.Reset()
		return got.String()
	}
}

func remoteRegistries(s *session) {
	env, requests := internet(s)
	s.Write("~/.npmrc", "@corp:registry=https://npm.example.test/\n//npm.example.test/:_authToken="+token+"\n")
	s.Write("~/.m2/settings.xml", `<settings><servers><server><id>corp</id><username>dev</username><password>`+password+`</password></server></servers>
<mirrors><mirror><id>corp</id><mirrorOf>*</mirrorOf><url>https://maven.example.test/repo</url></mirror></mirrors></settings>`)
	s.write("~/.ttw/policy/policy.yaml", "sites: {fetch: [other.example.test]}")
	const get = `get() { curl -sS -H "Authorization: Bearer $(sed -n 's/.*_authToken=//p' ~/.npmrc)" "$@"; }; `

	contains(s.t, s.script(get+"get -f https://npm.example.test/a", env...), "could not pass on", "certificate")
	equal(s.t, requests(), "")

	env = append(env, "CURL_CA_BUNDLE="+s.Path("~/corp.crt"))
	equal(s.t, s.script(get+`get https://npm.example.test/a; get -X PUT https://npm.example.test/b; get -H 'Host: other.example.test' https://npm.example.test/c
		get https://other.example.test/d; get http://other.example.test/e; get https://maven.example.test/f`, env...), "")
	equal(s.t, requests(), "GET npm.example.test/a Bearer "+token+"\nPUT npm.example.test/b \nGET npm.example.test/c Bearer "+token+
		"\nGET other.example.test/d Bearer ttw-placeholder-1\nGET other.example.test/e \nGET maven.example.test/f \n")
	contains(s.t, s.script(get+"get http://npm.example.test/plain", env...), "refused a connection to npm.example.test")

	// The project's own cafile would keep npm from trusting the proxy.
	s.write(".npmrc", "cafile="+s.Path("~/corp.crt")+"\nupdate-notifier=false\nfetch-retries=0\n")
	s.script("npm view @corp/lib", append(env[:2:2], "PATH="+filepath.Dir(harness.Tool(s.t, "npm"))+":/usr/bin:/bin")...)
	equal(s.t, requests(), "GET npm.example.test/@corp/lib Bearer "+token+"\n")

	s.write("Get.java", `import java.net.*;
class Get { public static void main(String[] words) throws Exception {
  Authenticator.setDefault(new Authenticator() { protected PasswordAuthentication getPasswordAuthentication() {
    return new PasswordAuthentication("dev", words[0].toCharArray()); } });
  new URL("http://other.example.test/plain").openStream().read();
  new URL("https://maven.example.test/lib.jar").openStream().read();
} }`)
	got := s.script(harness.Tool(s.t, "java")+` Get.java "$(grep -o 'ttw-placeholder-[0-9]*' ~/.m2/settings.xml)" && echo fetched`, env...)
	contains(s.t, got, "fetched")
	equal(s.t, requests(), "GET other.example.test/plain \nGET maven.example.test/lib.jar \nGET maven.example.test/lib.jar dev:"+password+"\n")
}
