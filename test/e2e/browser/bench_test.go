package browser_test

import (
	"encoding/json"
	"testing"

	"github.com/terminal-to-web/ttw/test/e2e/chrome"
)

// BenchmarkTools times whole calls, from the MCP client through the guard to Chromium and back.
func BenchmarkTools(b *testing.B) {
	for _, link := range []string{"extension", "cdp"} {
		b.Run(link, func(b *testing.B) {
			w := newWorld(b, chrome.Options{NoHost: link == "cdp"})
			if link == "cdp" {
				w.flags = []string{"--cdp", w.browser.CDP}
			}
			benchmarkTools(b, w.connect(b, "full-auto", nil))
		})
	}
}

func benchmarkTools(b *testing.B, a *agent) {
	measure := func(name, tool string, arguments args) {
		b.Run(name, func(b *testing.B) {
			timed := &agent{a.world, b, a.session}
			size := len(timed.do(tool, arguments).text)
			for b.Loop() {
				timed.do(tool, arguments)
			}
			b.ReportMetric(float64(size), "B/result")
		})
	}
	measure("navigate", "navigate", args{"url": a.site.page(`<label>Text <input></label><button>Count</button>`)})
	a.visit(`<label>Text <input></label><button>Count</button>`)
	measure("snapshot", "snapshot", nil)
	measure("screenshot", "screenshot", nil)
	measure("click", "click", args{"ref": a.ref(`button "Count"`)})
	measure("type20", "type", args{"ref": a.ref(`textbox "Text"`), "text": "twenty letters typed"})
	a.visit(tableOf(2000))
	measure("snapshotTable", "snapshot", nil)
	measure("queryTable", "snapshot", args{"query": "Open 1999"})
}

// toolListIsSmall keeps down what every conversation pays for the tools.
func toolListIsSmall(a *agent) {
	list, err := a.session.ListTools(a.t.Context(), nil)
	if err != nil {
		a.t.Fatal(err)
	}
	if encoded, _ := json.Marshal(list.Tools); len(list.Tools) != 40 || len(encoded) > 20_000 {
		a.t.Errorf("%d tools take %d bytes, want 40 in 20,000", len(list.Tools), len(encoded))
	}
}
