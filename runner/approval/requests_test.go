package approval

import (
	"os"
	"strings"
	"testing"

	"github.com/terminal-to-web/ttw/internal/atomicfile"
	"github.com/terminal-to-web/ttw/internal/home"
)

func TestAKeptRequestLeavesThePolicyWhole(t *testing.T) {
	offer := Offer{Origin: "https://a.test", Access: Send, Requests: []string{"POST https://a.test/x action=list"}}
	for before, kept := range map[string]bool{
		"preset: edit # mine": true, `{"preset": "edit"}`: true, "  preset: edit\r\n": true, "preset: [": false, "\xff\xfep\x00": false,
	} {
		grants := NewGrants(home.Dir(t.TempDir()))
		if err := atomicfile.Write(grants.policyFile(), []byte(before), 0o600); err != nil {
			t.Fatal(err)
		}
		err := grants.Give("s", offer, Always)
		after, _ := os.ReadFile(grants.policyFile())
		listed, _ := grants.List()
		if (err == nil) != kept || (len(listed) == 1) != kept || !strings.HasPrefix(string(after), before) || kept && !isYAML(after) {
			t.Errorf("%q became %q, with %v and the grants %v", before, after, err, listed)
		}
	}
}
