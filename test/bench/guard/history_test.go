package guard_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/terminal-to-web/ttw/internal/testkit/harness"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/client"
)

// BenchmarkHistory has the real service decide on a command that sends new text: in a session that has
// read one page, and in one that has read 500. Each page is full, and from one of 20 signed-in sites.
func BenchmarkHistory(b *testing.B) {
	u := harness.NewUser(b)
	u.Feed("{}", "ttw-hook", "--agent", "claude")
	c, random := client.New(u.TTW), rand.New(rand.NewPCG(1, 2))
	prose := func(size int) string {
		var text strings.Builder
		for text.Len() < size {
			text.WriteByte("abcdefghijklmnopqrstuvwxyz      "[random.IntN(32)])
		}
		return text.String()
	}
	after := func(pages int) func(int) {
		session := request(u, "")
		session.Session = fmt.Sprint(pages)
		first := prose(21_000)
		for i, text := 0, first; i < pages; i, text = i+1, prose(21_000) {
			page := policy.Page{Origin: fmt.Sprintf("https://%d.test", i%20), SignedIn: true, Text: text}
			if _, err := c.Read(b.Context(), policy.Reading{Request: session, Pages: []policy.Page{page}}); err != nil {
				b.Fatal(err)
			}
		}
		send := func(text string, want policy.Verdict) {
			session.Command = "curl -d '" + text + "' https://other.test"
			if d := c.Decide(b.Context(), session); d.Verdict != want {
				b.Fatalf("after %d pages: %+v", pages, d)
			}
		}
		send(first[:200], policy.Ask)
		return func(int) { send(prose(200), policy.Defer) }
	}
	compare(b, after(1), after(500))
	status, err := c.Status(b.Context(), "")
	if err != nil {
		b.Fatal(err)
	}
	b.ReportMetric(float64(harness.ResidentKB(b, status.PID))/1024, "resident-MB")
}
