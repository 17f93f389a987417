package browser_test

import (
	_ "embed"
	"fmt"
	"io"
	"net/http/httptest"
	"sync/atomic"
	"testing"

	"github.com/terminal-to-web/ttw/internal/testkit/chrome"
	"github.com/terminal-to-web/ttw/internal/testkit/harness"
)

//go:embed testdata/debugger.js
var debuggerScript string

// BenchmarkDebuggerAlone gives the share of the extension's time that is Chrome's own.
func BenchmarkDebuggerAlone(b *testing.B) {
	server := httptest.NewServer(site(new(atomic.Int64)))
	defer server.Close()
	worker := chrome.Start(b, harness.NewUser(b), chrome.Options{NoHost: true}).Worker()
	worker.Eval(debuggerScript)
	alone := &product{
		navigate: func(url string) string { return fmt.Sprint(worker.Eval(fmt.Sprintf("navigate(%q)", url))) },
		fill:     func(_, text string) string { return fmt.Sprint(worker.Eval(fmt.Sprintf("fill(%q)", text))) },
	}
	other := agentBrowser(b)
	defer other.close()
	r := race{products: []*product{alone, other}, table: io.Discard}
	b.ReportMetric(0, "ns/op")

	ms := r.run("navigate", rounds, func(p *product, round int) { p.navigate(fmt.Sprintf("%s/form?%d", server.URL, round)) })
	b.ReportMetric(ms[0]/ms[1], "navigate-debugger/agent-browser")
	field := ref(b, other.snapshot(), `textbox "Note`)
	ms = r.run("type", rounds, func(p *product, round int) { p.fill(field, twentyCharacters(round)) })
	b.ReportMetric(ms[0]/ms[1], "type-debugger/agent-browser")
}
