package jobs_test

import (
	"bytes"
	"crypto/sha1"
	"encoding/base64"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/terminal-to-web/ttw/internal/testkit/harness"
)

const password = "oak-Pipit-82"

// apps are the addresses of the apps in test/bench/apps, each with fresh data and on loopback alone.
type apps struct {
	b    *testing.B
	user *harness.User

	verdaccio, dynalite, dynamo, wiki, red string
}

func installed(folder, path string) string {
	return filepath.Join(harness.Root(), "test", "bench", folder, "node_modules", path)
}

func startApps(b *testing.B, user *harness.User) *apps {
	a := &apps{b: b, user: user}
	digest := sha1.Sum([]byte(password))
	user.Write("~/verdaccio/htpasswd", "ann:{SHA}"+base64.StdEncoding.EncodeToString(digest[:])+"\n")
	a.verdaccio = a.start("verdaccio", "--listen", "127.0.0.1:PORT", "--config", user.Write("~/verdaccio/config.yaml", `
storage: storage
web: {gravatar: false}
auth: {htpasswd: {file: htpasswd}}
packages: {"**": {access: $all}}
log: {type: stdout, format: json, level: http}
`))
	a.dynalite = a.start("dynalite", "--host", "127.0.0.1", "--port", "PORT", "--createTableMs", "0")
	a.dynamo = a.start("dynamodb-admin", "--host", "127.0.0.1", "--port", "PORT", "--dynamo-endpoint", a.lenientDynalite())
	user.Must(installed("apps", ".bin/tiddlywiki"), user.Path("~/wiki"), "--init", "server")
	a.wiki = a.start("tiddlywiki", user.Path("~/wiki"), "--listen", "host=127.0.0.1", "port=PORT")
	user.Write("~/red/flows.json", `[{"id": "a1", "type": "tab", "label": "Flow 1"}]`)
	a.red = a.start("node-red", "--port", "PORT", "--userDir", user.Path("~/red"), "--settings", user.Write("~/red/settings.js", `module.exports = {
		uiHost: "127.0.0.1", flowFile: "flows.json", telemetry: {enabled: false, updateNotification: false},
		editorTheme: {tours: false, palette: {catalogues: []}}, externalModules: {palette: {allowInstall: false}}}`))
	for _, address := range []string{a.verdaccio, a.dynalite, a.dynamo, a.wiki, a.red} {
		harness.Eventually(b, address+" to answer", func() bool { return a.get(address) != "" })
	}

	a.dynamoDB("CreateTable", `{"TableName": "orders", "BillingMode": "PAY_PER_REQUEST",
		"KeySchema": [{"AttributeName": "id", "KeyType": "HASH"}], "AttributeDefinitions": [{"AttributeName": "id", "AttributeType": "S"}]}`)
	harness.Eventually(b, "the table", func() bool { return strings.Contains(a.dynamoDB("DescribeTable", `{"TableName": "orders"}`), "ACTIVE") })
	for n := range 200 {
		a.dynamoDB("PutItem", fmt.Sprintf(`{"TableName": "orders", "Item": {"id": {"S": "order-%d"}, "customer": {"S": "Customer %[1]d"},
			"total": {"N": "%d"}, "tracking": {"S": "parcel-%d"}}}`, n, 20+n, 7*n))
	}
	return a
}

// start runs an app on a free port, which stands for PORT in its arguments.
func (a *apps) start(name string, arguments ...string) (address string) {
	free, err := new(net.ListenConfig).Listen(a.b.Context(), "tcp", "127.0.0.1:0")
	a.check(err)
	_, port, _ := net.SplitHostPort(free.Addr().String())
	a.check(free.Close())
	for i := range arguments {
		arguments[i] = strings.Replace(arguments[i], "PORT", port, 1)
	}
	log, err := os.Create(a.user.Path("~/" + name + ".log"))
	a.check(err)
	defer log.Close()
	cmd := a.user.Command(installed("apps", ".bin/"+name), arguments...)
	cmd.Stdout, cmd.Stderr = log, log
	a.check(cmd.Start())
	a.b.Cleanup(func() { _ = cmd.Wait() }) // it is killed as the benchmark ends
	return "http://127.0.0.1:" + port
}

// lenientDynalite takes a table's capacity as a string too, as DynamoDB does and dynamodb-admin relies on.
func (a *apps) lenientDynalite() (address string) {
	quoted := regexp.MustCompile(`(CapacityUnits":)"(\d+)"`)
	server := httptest.NewServer(&httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
		body, _ := io.ReadAll(r.In.Body) // a part will fail its job
		body = quoted.ReplaceAll(body, []byte("$1$2"))
		r.Out.Body, r.Out.ContentLength = io.NopCloser(bytes.NewReader(body)), int64(len(body))
		r.Out.URL.Scheme, r.Out.URL.Host, _ = strings.Cut(a.dynalite, "://")
	}})
	a.b.Cleanup(server.Close)
	return server.URL
}

func (a *apps) log(name string) string { return a.user.Read("~/" + name + ".log") }

func (a *apps) get(url string) string { return a.request(http.MethodGet, url, "", http.Header{}) }

func (a *apps) dynamoDB(operation, body string) string {
	return a.request(http.MethodPost, a.dynalite, body, http.Header{
		"Content-Type": {"application/x-amz-json-1.0"}, "X-Amz-Target": {"DynamoDB_20120810." + operation},
		"X-Amz-Date": {"20300101T000000Z"}, "Authorization": {"AWS4-HMAC-SHA256 Credential=none, SignedHeaders=none, Signature=none"},
	})
}

// request returns the body of the answer, or "" if there is none.
func (a *apps) request(method, url, body string, header http.Header) string {
	request, err := http.NewRequestWithContext(a.b.Context(), method, url, strings.NewReader(body))
	a.check(err)
	request.Header = header
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return ""
	}
	defer response.Body.Close()
	answer, _ := io.ReadAll(response.Body) // a part will fail its check
	return string(answer)
}

func (a *apps) check(err error) {
	if err != nil {
		a.b.Fatal(err)
	}
}
