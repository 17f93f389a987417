// Package browser_test measures the browser tools beside their peers, which
// `make bench` installs. The benchmark does its own rounds, so run it once.
package browser_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"text/tabwriter"
	"time"

	"github.com/terminal-to-web/ttw/internal/testkit/harness"
	"github.com/terminal-to-web/ttw/internal/testkit/timing"
)

const form = `<!doctype html><title>Form</title><link rel=icon href="data:,"><h1>Form</h1>
<label>Note <input></label><button onclick="navigator.sendBeacon('/clicked'); total.textContent++">Count</button><p id=total>0</p>`

func site(clicks *atomic.Int64) http.Handler {
	var table strings.Builder
	table.WriteString(`<!doctype html><title>Table</title><link rel=icon href="data:,"><table><tr><th>Id<th>Name<th>Email<th>Action`)
	for row := 1; row <= 2000; row++ {
		fmt.Fprintf(&table, "<tr><td>%d<td>Customer %[1]d<td>user%[1]d@example.test<td><button>Edit %[1]d</button>", row)
	}
	mux := http.NewServeMux()
	mux.HandleFunc("/form", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, form) })
	mux.HandleFunc("/table", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, &table) })
	mux.HandleFunc("/clicked", func(http.ResponseWriter, *http.Request) { clicks.Add(1) })
	return mux
}

// ref finds an element in any product's snapshot.
func ref(b *testing.B, snapshot, element string) string {
	for line := range strings.Lines(snapshot) {
		match := regexp.MustCompile(`(?:ref|uid)=(\w+)`).FindStringSubmatch(line)
		if match != nil && strings.Contains(line, element) {
			return match[1]
		}
	}
	b.Fatalf("%s has no ref in: %.2000s", element, snapshot)
	return ""
}

func twentyCharacters(round int) string { return fmt.Sprintf("hello world text %03d", round) }

// A race times one step for every product, in interleaved rounds.
type race struct {
	products []*product
	table    io.Writer
}

// run returns the medians, in the products' order. The first round warms up.
func (r race) run(name string, rounds int, step func(p *product, round int)) []float64 {
	times := make([]timing.Times, len(r.products))
	for round := range rounds + 1 {
		for i, p := range r.products {
			time.Sleep(pause)
			times[i].Measure(func() { step(p, round) })
		}
	}
	return r.row(name+", ms", func(i int) float64 {
		warm := times[i][1:]
		return warm.Median()
	})
}

func (r race) row(name string, value func(product int) float64) (values []float64) {
	fmt.Fprint(r.table, name)
	for i := range r.products {
		values = append(values, value(i))
		fmt.Fprintf(r.table, "\t%.1f", values[i])
	}
	fmt.Fprintln(r.table)
	return values
}

// The products' order.
const (
	byCDP = iota
	byExtension
	agentBrowserAt
	devToolsAt
	playwrightAt
)

func BenchmarkBrowser(b *testing.B) {
	var clicks atomic.Int64
	server := httptest.NewServer(site(&clicks))
	defer server.Close()
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	r := race{
		products: []*product{ttw(b, "ttw --cdp", true), ttw(b, "ttw extension", false), agentBrowser(b), devTools(b), playwright(b)},
		table:    table,
	}
	for _, p := range r.products {
		fmt.Fprint(r.table, "\t", p.name)
		if p.close != nil {
			defer p.close()
		}
	}
	fmt.Fprintln(r.table)
	defer table.Flush()
	b.ReportMetric(0, "ns/op")
	againstAgentBrowser := func(name string, step func(*product, int)) {
		ms := r.run(name, rounds, step)
		b.ReportMetric(ms[byCDP]/ms[agentBrowserAt], name+"-cdp/agent-browser")
		b.ReportMetric(ms[byExtension]/ms[agentBrowserAt], name+"-extension/agent-browser")
	}

	againstAgentBrowser("navigate", func(p *product, round int) { p.navigate(fmt.Sprintf("%s/form?%d", server.URL, round)) })
	button, field := map[*product]string{}, map[*product]string{}
	for _, p := range r.products {
		snapshot := p.snapshot()
		button[p], field[p] = ref(b, snapshot, `button "Count`), ref(b, snapshot, `textbox "Note`)
	}
	againstAgentBrowser("screenshot", func(p *product, _ int) { p.screenshot() })
	againstAgentBrowser("click", func(p *product, _ int) { p.click(button[p]) })
	harness.Eventually(b, "every click to arrive", func() bool { return clicks.Load() == int64((rounds+1)*len(r.products)) })
	ms := r.run("type 20 characters", rounds, func(p *product, round int) { p.fill(field[p], twentyCharacters(round)) })
	b.ReportMetric(ms[devToolsAt]/ms[byCDP], "type-devtools/cdp")
	b.ReportMetric(ms[byExtension]/ms[agentBrowserAt], "type-extension/agent-browser")

	size := map[*product]float64{}
	for _, p := range r.products {
		p.navigate(server.URL + "/table")
	}
	againstFastest := func(name string, step func(*product, int)) {
		ms := r.run(name, tableRounds, step)
		b.ReportMetric(min(ms[agentBrowserAt], ms[devToolsAt], ms[playwrightAt])/ms[byCDP], name+"-fastest/cdp")
	}
	againstFastest("table", func(p *product, _ int) { size[p] = float64(len(p.snapshot())) / 1000 })
	r.row("table, kB", func(i int) float64 { return size[r.products[i]] })
	found := map[*product]string{}
	againstFastest("find", func(p *product, _ int) { found[p] = p.find("Edit 1999") })
	for _, snapshot := range found {
		ref(b, snapshot, `button "Edit 1999"`)
	}
	b.ReportMetric(r.products[byCDP].toolsKB, "tools-kB")
	b.ReportMetric(residentMB(b, r.products[byCDP].user), "cdp-MB")
	b.ReportMetric(residentMB(b, r.products[byExtension].user), "extension-MB")
}

const (
	rounds      = 40
	tableRounds = 5

	// A browser goes on painting after its call has returned, and the next product must not pay for that.
	pause = 100 * time.Millisecond
)

// residentMB adds up the memory of all of a user's ttw processes.
func residentMB(b *testing.B, user *harness.User) (total float64) {
	processes, _ := filepath.Glob("/proc/[0-9]*")
	for _, process := range processes {
		program, _ := os.Readlink(process + "/exe")
		environment, _ := os.ReadFile(process + "/environ")
		if filepath.Dir(program) == filepath.Dir(harness.Bin(b, "runner")) && strings.Contains(string(environment), "HOME="+user.Home+"\x00") {
			pid, _ := strconv.Atoi(filepath.Base(process))
			total += float64(harness.ResidentKB(b, pid)) / 1024
		}
	}
	return total
}
