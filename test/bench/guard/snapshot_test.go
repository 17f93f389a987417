package guard_test

import (
	"fmt"
	"os"
	"testing"

	"github.com/terminal-to-web/ttw/internal/testkit/harness"
	"github.com/terminal-to-web/ttw/internal/testkit/timing"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/guard"
)

// BenchmarkSnapshot gives a decision and the end of its call, with both snapshots, when no file has
// changed and when one has, beside `git status` on the same tracked files.
func BenchmarkSnapshot(b *testing.B) {
	for _, files := range []int{200, 20_000, 200_000} {
		b.Run(fmt.Sprint(files, "-files"), func(b *testing.B) {
			u := harness.NewUser(b)
			for n := range files {
				u.Write(fmt.Sprintf("src/%d/%d.js", n/100, n%100), fmt.Sprintln(n%1000))
			}
			u.Must("sh", "-ec", "git add . && git commit -qm all")
			g := guard.New(u.TTW, guard.Options{Service: true})
			covered := func() bool {
				r := request(u, "sh build.sh")
				r.Preset = "develop"
				warnings := g.Decide(b.Context(), r).Warnings
				ending, err := g.Ended(b.Context(), policy.Outcome{Request: r})
				return err == nil && len(warnings)+len(ending.Warnings) == 0
			}
			var first, unchanged, changed, status timing.Times
			first.Measure(func() {
				for tries := 0; !covered(); tries++ {
					if tries == 100 {
						b.Fatal("there is no first snapshot")
					}
				}
			})
			decide := func() {
				if !covered() {
					b.Fatal("a snapshot failed")
				}
			}
			for round := range 15 {
				if err := os.WriteFile(u.Path("src/0/0.js"), fmt.Append(nil, "round ", round), 0o600); err != nil {
					b.Fatal(err)
				}
				changed.Measure(decide)
				status.Measure(func() { u.Must("git", "--no-optional-locks", "status", "--short") })
				unchanged.Measure(decide)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(first.Median(), "first-ms")
			b.ReportMetric(unchanged.Median(), "unchanged-ms")
			b.ReportMetric(changed.Median(), "one-changed-ms")
			b.ReportMetric(changed.Median()/status.Median(), "one-changed/git-status")
		})
	}
}
