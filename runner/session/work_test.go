package session

import (
	"strings"
	"testing"

	"github.com/terminal-to-web/ttw/runner/agent"
)

func TestADiffMasksWhatTheWholeFileWould(t *testing.T) {
	_, s := start(t)
	key := "-----BEGIN RSA PRIVATE KEY-----\n" + strings.Repeat("MIIEowIBAAKCAQEAq7Zt9xK2mB4vN8cR1sT6yU3wE5aD0fG7\n", 6) + "-----END RSA PRIVATE KEY-----\n"
	for _, c := range []struct{ old, new, want string }{
		{key + "a\n", key + "b\n", "@@ -6,4 +6,4 @@\n [REDACTED]\n [REDACTED]\n [REDACTED]\n-a\n+b\n"},
		{"DB_PASSWORD=oakPipit82\n", "DB_PASSWORD=elmWren7731\n", "@@ -1 +1 @@\n-DB_PASSWORD=[REDACTED]\n+DB_PASSWORD=[REDACTED]\n"},
		{"one\r\n\r\ntwo", "one\r\n\r\n", "@@ -1,3 +1,2 @@\n one\r\n \r\n-two\n\\ No newline at end of file\n"},
	} {
		got := s.diff([]agent.Edit{{Path: "f", Old: c.old, New: c.new}})
		if got != "--- a/f\n+++ b/f\n"+c.want {
			t.Errorf("the diff is\n%s\nwant\n%s", got, c.want)
		}
	}
}
