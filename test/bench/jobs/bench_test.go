// Package jobs_test does whole jobs in real apps with ttw and its peers, which `make bench` installs, and
// counts what a model would pay for. Run it once. With -v it prints every result.
package jobs_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"text/tabwriter"
	"time"

	"github.com/terminal-to-web/ttw/internal/testkit/harness"
)

// cost is what a job took.
type cost struct {
	calls, bytes int
	time         time.Duration
}

func (c *cost) add(other cost) {
	c.calls, c.bytes, c.time = c.calls+other.calls, c.bytes+other.bytes, c.time+other.time
}

func (c cost) String() string {
	return fmt.Sprintf("%d calls, %.1f kB, %.1f s", c.calls, float64(c.bytes)/1000, c.time.Seconds())
}

// reply is the result of one call.
type reply struct {
	text string
	took time.Duration
}

func timed(call func() string) reply {
	start := time.Now()
	text := call()
	return reply{text, time.Since(start)}
}

// agent stands in for a model. It knows only what its product's results have shown.
type agent struct {
	b       *testing.B
	product *product
	shown   []string
	cost    cost
}

func (a *agent) receive(r reply, calls int) {
	if testing.Verbose() {
		fmt.Printf("--- %s: %d calls, %d bytes\n%s\n", a.b.Name(), calls, len(r.text), r.text)
	}
	a.shown = append(a.shown, r.text)
	a.cost.add(cost{calls, len(r.text), r.took})
}

// known returns the first steps, for as long as some result has shown their targets, with those targets' refs.
func known(steps []step, shown []string) (run []step) {
	for _, s := range steps {
		if s.line != "" {
			found := false
			for _, text := range slices.Backward(shown) {
				if s.ref, found = s.findIn(text); found {
					break
				}
			}
			if !found {
				break
			}
		}
		run = append(run, s)
	}
	return run
}

// work does as many steps at a time as it knows the targets of, and looks at the page only when it knows none.
func (a *agent) work(steps []step) {
	for len(steps) > 0 {
		run := known(steps, a.shown)
		if len(run) == 0 {
			a.look(steps)
			continue
		}
		steps = steps[len(run):]
		if run = slices.DeleteFunc(run, func(s step) bool { return s.verb == read }); len(run) > 0 {
			for _, r := range a.product.do(run) {
				a.receive(r, 1)
			}
		}
	}
}

// look takes the product's best view of the page: the one that shows most of the next steps, and then the smallest.
// Views that are not taken cost nothing, nor does a look that came too early.
func (a *agent) look(steps []step) {
	reach := func(r reply) int { return len(known(steps, append(slices.Clone(a.shown), r.text))) }
	var last reply
	for end := time.Now().Add(harness.Timeout / 3); ; {
		before := last.text
		last = timed(a.product.whole)
		if reach(last) > 0 && (last.text == before || time.Now().After(end)) {
			break
		}
		if reach(last) == 0 && time.Now().After(end) {
			a.b.Fatalf("no view shows %s:\n%s", steps[0].line, last.text)
		}
		time.Sleep(200 * time.Millisecond)
	}
	views := []reply{last}
	for _, view := range a.product.views(steps[0].search) {
		views = append(views, timed(view))
	}
	best := slices.MinFunc(views, func(one, other reply) int {
		if more := reach(other) - reach(one); more != 0 {
			return more
		}
		return len(one.text) - len(other.text)
	})
	a.product.whole() // a partial view may have dropped refs
	if a.product.looksForFree {
		a.receive(best, 0)
	} else {
		a.receive(best, 1)
	}
}

func BenchmarkJobs(b *testing.B) {
	rows := make([]string, len(jobs)+2)
	for i, job := range jobs {
		rows[i+1] = job.name
	}
	rows[len(rows)-1] = "all"
	for _, maker := range products() {
		b.Run(maker.name, func(b *testing.B) {
			user := harness.NewUser(b)
			running := startApps(b, user)
			p := maker.start(b, user)
			if p.stop != nil {
				defer p.stop()
			}
			var all cost
			for i, job := range jobs {
				a := &agent{b: b, product: p}
				b.Run(job.name, func(b *testing.B) {
					a.b, p.b = b, b
					a.work(job.steps(running))
					harness.Eventually(b, "the app to show that the job is done", func() bool { return job.done(running) })
					b.ReportMetric(float64(a.cost.time), "ns/op")
					b.ReportMetric(float64(a.cost.calls), "calls")
					b.ReportMetric(float64(a.cost.bytes), "bytes")
				})
				rows[i+1] += "\t" + a.cost.String()
				all.add(a.cost)
				time.Sleep(3 * time.Second) // a wiki goes on saving after the job is done, and objects to being left meanwhile
			}
			rows[0] += "\t" + maker.name
			rows[len(rows)-1] += "\t" + all.String()
		})
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, strings.Join(rows, "\n"))
	_ = table.Flush()
}
