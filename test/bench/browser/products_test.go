package browser_test

import (
	"encoding/json"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/terminal-to-web/ttw/internal/testkit/chrome"
	"github.com/terminal-to-web/ttw/internal/testkit/harness"
)

// A product is one set of browser tools, on a Chromium of its own. Each verb returns what an agent would be shown.
type product struct {
	name       string
	user       *harness.User
	navigate   func(url string) string
	snapshot   func() string
	find       func(name string) string // its quickest way to the ref of one element
	click      func(ref string) string
	fill       func(ref, text string) string
	screenshot func() string
	close      func() // may be nil
	toolsKB    float64
}

type args = map[string]any

func peer(path string) string {
	return filepath.Join(harness.Root(), "test", "bench", "peers", "node_modules", path)
}

func newProduct(b *testing.B, name string, options chrome.Options) (p *product, cdp string) {
	p = &product{name: name, user: harness.NewUser(b)}
	p.user.Env = append(p.user.Env, "DO_NOT_TRACK=1", "CHROME_DEVTOOLS_MCP_NO_USAGE_STATISTICS=1", "CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS=1")
	p.user.Write("~/.ttw/config.json", `{"features": {"experimentalBrowserToolsV2": true}}`)
	return p, chrome.Start(b, p.user, options).CDP
}

// serve starts an MCP server, and returns a way to call its tools.
func (p *product) serve(b *testing.B, program string, flags ...string) func(tool string, arguments args) string {
	client := mcp.NewClient(&mcp.Implementation{Name: "bench", Version: "1"}, nil)
	session, err := client.Connect(b.Context(), &mcp.CommandTransport{Command: p.user.Command(program, flags...)}, nil)
	if err != nil {
		b.Fatalf("%s: %v", p.name, err)
	}
	b.Cleanup(func() { _ = session.Close() })
	list, err := session.ListTools(b.Context(), nil)
	if err != nil {
		b.Fatalf("%s: %v", p.name, err)
	}
	encoded, _ := json.Marshal(list.Tools)
	p.toolsKB = float64(len(encoded)) / 1000
	return func(tool string, arguments args) string {
		result, err := session.CallTool(b.Context(), &mcp.CallToolParams{Name: tool, Arguments: arguments})
		if err != nil {
			b.Fatalf("%s %s: %v", p.name, tool, err)
		}
		var text strings.Builder
		for _, content := range result.Content {
			if part, ok := content.(*mcp.TextContent); ok {
				text.WriteString(part.Text)
			}
		}
		if result.IsError {
			b.Fatalf("%s %s: %s", p.name, tool, &text)
		}
		return text.String()
	}
}

func ttw(b *testing.B, name string, byCDP bool) *product {
	p, cdp := newProduct(b, name, chrome.Options{NoHost: byCDP})
	flags := []string{"mcp", "--permission-mode", "full-auto"}
	if byCDP {
		flags = append(flags, "--cdp", cdp)
	}
	call := p.serve(b, "runner", flags...)
	p.navigate = func(url string) string { return call("browser_navigate", args{"url": url}) }
	p.snapshot = func() string { return call("browser_snapshot", args{}) }
	p.find = func(name string) string { return call("browser_snapshot", args{"query": name}) }
	p.click = func(ref string) string { return call("browser_click", args{"ref": ref}) }
	p.fill = func(ref, text string) string { return call("browser_type", args{"ref": ref, "text": text}) }
	p.screenshot = func() string { return call("browser_screenshot", args{}) }
	return p
}

func playwright(b *testing.B) *product {
	p, cdp := newProduct(b, "playwright-mcp", chrome.Options{NoHost: true})
	call := p.serve(b, peer(".bin/playwright-mcp"), "--cdp-endpoint", cdp, "--timeout-settle", "0")
	p.navigate = func(url string) string { return call("browser_navigate", args{"url": url}) }
	p.snapshot = func() string { return call("browser_snapshot", args{}) }
	p.find = func(name string) string { return call("browser_find", args{"text": name}) }
	p.click = func(ref string) string { return call("browser_click", args{"target": ref}) }
	p.fill = func(ref, text string) string { return call("browser_type", args{"target": ref, "text": text}) }
	p.screenshot = func() string { return call("browser_take_screenshot", args{"scale": "css"}) }
	return p
}

func devTools(b *testing.B) *product {
	p, cdp := newProduct(b, "chrome-devtools-mcp", chrome.Options{NoHost: true})
	call := p.serve(b, peer(".bin/chrome-devtools-mcp"), "--browserUrl", cdp, "--no-usage-statistics", "--no-performance-crux")
	call("list_pages", args{})
	p.navigate = func(url string) string { return call("navigate_page", args{"pageId": 1, "type": "url", "url": url}) }
	p.snapshot = func() string { return call("take_snapshot", args{"pageId": 1}) }
	p.find = func(string) string { return p.snapshot() }
	p.click = func(ref string) string { return call("click", args{"pageId": 1, "uid": ref}) }
	p.fill = func(ref, text string) string { return call("fill", args{"pageId": 1, "uid": ref, "value": text}) }
	p.screenshot = func() string { return call("take_screenshot", args{"pageId": 1}) }
	return p
}

// agentBrowser uses the native program, without the Node script in front of it.
func agentBrowser(b *testing.B) *product {
	p, cdp := newProduct(b, "agent-browser", chrome.Options{NoHost: true})
	program := peer("agent-browser/bin/agent-browser-linux-" + strings.Replace(runtime.GOARCH, "amd64", "x64", 1))
	port := regexp.MustCompile(`\d+$`).FindString(cdp)
	run := func(words ...string) string {
		return p.user.Must(program, append([]string{"--cdp", port}, words...)...)
	}
	p.navigate = func(url string) string { return run("open", url) }
	p.snapshot = func() string { return run("snapshot") }
	p.find = func(string) string { return run("snapshot", "-i") }
	p.click = func(ref string) string { return run("click", "@"+ref) }
	p.fill = func(ref, text string) string { return run("fill", "@"+ref, text) }
	p.screenshot = func() string { return run("screenshot", p.user.Path("~/shot.png")) }
	p.close = func() { run("close") }
	return p
}
