package layer

import (
	"strings"
	"testing"
)

func TestRequestsAreReadAsTyped(t *testing.T) {
	for line, want := range map[string]string{
		"post  HTTPS://A.test":                       "POST https://a.test/",
		"POST https://a.test/api?action=list&x=1":    "POST https://a.test/api action=list x=1",
		"WEBSOCKET wss://a.test/live *":              "WEBSOCKET https://a.test/live *",
		"https://a.test/api":                         "is not a request",
		"POST /api":                                  "is not a request",
		"POST https://a.test/graphql mutation { a }": "names no operation",
	} {
		parsed, err := parseSettings([]byte("requests:\n  allow:\n    - " + line))
		if got := strings.Join(parsed.Requests.Allow, ""); err == nil && got != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %q, %v", line, got, err)
		}
	}
}
