package cdplink

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestParse(t *testing.T) {
	for address, want := range map[string]string{
		"9222":                              "http://127.0.0.1:9222",
		"localhost:9222":                    "http://localhost:9222",
		"ws://[::1]:1/devtools/browser/abc": "ws://[::1]:1/devtools/browser/abc",
		"file:///etc":                       "",
		"ftp://localhost":                   "",
		"http://":                           "",
		"not a url":                         "",
	} {
		if got, err := Parse(address); (err != nil) != (want == "") || err == nil && got.String() != want {
			t.Errorf("%s: got %v, %v", address, got, err)
		}
	}
}

func TestAServerThatIsNoBrowserIsNamedWithoutItsToken(t *testing.T) {
	server := httptest.NewServer(http.NotFoundHandler())
	for _, want := range []string{"404 Not Found, and not a browser's answer", "refused"} {
		_, err := Dial(t.Context(), server.URL+"?token=s3cret")
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "s3cret") {
			t.Errorf("got %v, want %q", err, want)
		}
		server.Close()
	}
}
