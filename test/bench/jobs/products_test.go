package jobs_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/terminal-to-web/ttw/internal/testkit/chrome"
	"github.com/terminal-to-web/ttw/internal/testkit/harness"
)

// A product is one set of browser tools, on a Chromium of its own.
type product struct {
	b     *testing.B
	do    func([]step) []reply                // in as few calls as it can
	whole func() string                       // its full snapshot
	views func(search string) []func() string // its smaller ones
	stop  func()                              // may be nil

	looksForFree bool // a view counts as a part of the batch before it
}

type maker struct {
	name  string
	start func(*testing.B, *harness.User) *product
}

func products() []maker {
	all := []maker{{"ttw", ttw}}
	if os.Getenv("TTW_RELEASED") != "" {
		all = append(all, maker{"ttw-released", released})
	} else {
		fmt.Println("The released ttw is left out: set TTW_RELEASED to the folder of its programs.")
	}
	return append(all, maker{"playwright-mcp", playwrightTools}, maker{"playwright-mcp-code", playwrightCode}, maker{"agent-browser", agentBrowser})
}

type args = map[string]any

type toolCall struct {
	Tool      string `json:"tool"`
	Arguments args   `json:"arguments"`
}

// startChromium returns a debugging address. The browser is killed, as a job that fails may leave a page that will not close.
func startChromium(b *testing.B, user *harness.User) string {
	browser := chrome.Start(b, user, chrome.Options{NoHost: true})
	b.Cleanup(browser.Kill)
	return browser.CDP
}

// serve starts an MCP server, and returns a way to call its tools.
func (p *product) serve(user *harness.User, program string, flags ...string) func(toolCall) string {
	client := mcp.NewClient(&mcp.Implementation{Name: "bench", Version: "1"}, nil)
	session, err := client.Connect(p.b.Context(), &mcp.CommandTransport{Command: user.Command(program, flags...)}, nil)
	if err != nil {
		p.b.Fatal(err)
	}
	p.b.Cleanup(func() { _ = session.Close() })
	return func(call toolCall) string {
		result, err := session.CallTool(p.b.Context(), &mcp.CallToolParams{Name: "browser_" + call.Tool, Arguments: call.Arguments})
		if err != nil {
			p.b.Fatalf("%v: %v", call, err)
		}
		var text strings.Builder
		for _, content := range result.Content {
			if part, ok := content.(*mcp.TextContent); ok {
				text.WriteString(part.Text)
			}
		}
		if result.IsError {
			p.b.Fatalf("%v: %s", call, &text)
		}
		return text.String()
	}
}

// turn stands for the time that a model takes between calls, in which a page settles. It is not counted.
const turn = 1500 * time.Millisecond

// oneByOne makes a call of each.
func oneByOne(call func(toolCall) string, calls []toolCall) (replies []reply) {
	for i, each := range calls {
		if i > 0 {
			time.Sleep(turn)
		}
		replies = append(replies, timed(func() string { return call(each) }))
	}
	return replies
}

// fields counts the steps at the start that fill a field.
func fields(steps []step) (n int) {
	for n < len(steps) && steps[n].verb == fill {
		n++
	}
	return n
}

func ttwCall(s step) toolCall {
	return map[verb]toolCall{
		open:        {"navigate", args{"url": s.text}},
		click:       {"click", args{"ref": s.ref}},
		doubleClick: {"click", args{"ref": s.ref, "clickCount": 2}},
		fill:        {"type", args{"ref": s.ref, "text": s.text}},
		enter:       {"press_key", args{"key": "Enter"}},
		upload:      {"upload_file", args{"ref": s.ref, "paths": []string{s.text}}},
		await:       {"wait_for", args{"condition": args{"kind": "text", "text": s.text}}},
		awaitGone:   {"wait_for", args{"condition": args{"kind": "element", "ref": s.ref, "state": "hidden"}}},
	}[s.verb]
}

// anyTTW starts a build of ttw. Its policy lets every job through unasked.
func anyTTW(b *testing.B, user *harness.User, runner string) (*product, func(toolCall) string) {
	user.Write("~/.ttw/config.json", `{"features": {"experimentalBrowserToolsV2": true}}`)
	user.Write("~/.ttw/policy/policy.yaml", "sites: {development: [127.0.0.1]}")
	cdp := startChromium(b, user)
	p := &product{b: b}
	call := p.serve(user, runner, "mcp", "--permission-mode", "full-auto", "--cdp", cdp)
	p.whole = func() string { return call(toolCall{"snapshot", args{"maxElements": 500}}) }
	p.views = func(search string) []func() string {
		return []func() string{
			func() string { return call(toolCall{"snapshot", args{"query": search}}) },
			func() string { return call(toolCall{"read_page_interactive", args{}}) },
		}
	}
	return p, call
}

// ttw pays for a call whenever a batch's own result has not shown enough.
func ttw(b *testing.B, user *harness.User) *product {
	p, call := anyTTW(b, user, "runner")
	p.do = func(steps []step) []reply {
		var calls []toolCall
		for _, s := range steps {
			calls = append(calls, ttwCall(s))
		}
		if len(calls) > 1 {
			calls = []toolCall{{"batch", args{"steps": calls}}}
		}
		return oneByOne(call, calls)
	}
	return p
}

// released has no batches, but fills several fields in one call.
func released(b *testing.B, user *harness.User) *product {
	programs := os.Getenv("TTW_RELEASED")
	user.Env = append(user.Env, "PATH="+programs+":/usr/bin:/bin")
	p, call := anyTTW(b, user, filepath.Join(programs, "runner"))
	p.do = func(steps []step) []reply {
		var calls []toolCall
		for ; len(steps) > 0; steps = steps[1:] {
			n := fields(steps)
			if n < 2 {
				calls = append(calls, ttwCall(steps[0]))
				continue
			}
			var assignments []args
			for _, s := range steps[:n] {
				assignments = append(assignments, args{"kind": "text", "ref": s.ref, "text": s.text})
			}
			calls, steps = append(calls, toolCall{"fill_form", args{"assignments": assignments}}), steps[n-1:]
			if len(steps) > 1 && steps[1].verb == enter { // the focus has left the field
				calls, steps = append(calls, toolCall{"submit_form", args{"ref": steps[0].ref}}), steps[1:]
			}
		}
		return oneByOne(call, calls)
	}
	return p
}

// anyPlaywright starts Playwright MCP with the options that make its results smallest and quickest.
func anyPlaywright(b *testing.B, user *harness.User) (*product, func(toolCall) string) {
	cdp := startChromium(b, user)
	p := &product{b: b}
	call := p.serve(user, installed("peers", ".bin/playwright-mcp"), "--cdp-endpoint", cdp,
		"--timeout-settle", "0", "--timeout-action", "30000", "--codegen", "none", "--snapshot-mode", "none")
	p.whole = func() string { return call(toolCall{"snapshot", args{}}) }
	p.views = func(search string) []func() string {
		if search == "" {
			return nil
		}
		return []func() string{func() string { return call(toolCall{"find", args{"text": search}}) }}
	}
	return p, call
}

// playwrightTools uses every tool but the one that runs code outside the browser.
func playwrightTools(b *testing.B, user *harness.User) *product {
	p, call := anyPlaywright(b, user)
	p.do = func(steps []step) []reply {
		var calls []toolCall
		for ; len(steps) > 0; steps = steps[1:] {
			switch s, n := steps[0], fields(steps); {
			case n > 1:
				var all []args
				for _, field := range steps[:n] {
					all = append(all, args{"name": "field", "type": "textbox", "target": field.ref, "value": field.text})
				}
				calls, steps = append(calls, toolCall{"fill_form", args{"fields": all}}), steps[n-1:]
			case s.verb == upload:
				calls = append(calls, toolCall{"click", args{"target": s.ref}}, toolCall{"file_upload", args{"paths": []string{s.text}}})
			default:
				calls = append(calls, map[verb]toolCall{
					open:        {"navigate", args{"url": s.text}},
					click:       {"click", args{"target": s.ref}},
					doubleClick: {"click", args{"target": s.ref, "doubleClick": true}},
					fill:        {"type", args{"target": s.ref, "text": s.text}},
					enter:       {"press_key", args{"key": "Enter"}},
					await:       {"wait_for", args{"text": s.text}},
					awaitGone:   {"wait_for", args{"textGone": s.text}},
				}[s.verb])
			}
		}
		return oneByOne(call, calls)
	}
	return p
}

// playwrightCode batches by browser_run_code_unsafe, whose code can also return a snapshot.
func playwrightCode(b *testing.B, user *harness.User) *product {
	p, call := anyPlaywright(b, user)
	p.looksForFree = true
	p.do = func(steps []step) []reply {
		code := "async (page) => {"
		for _, s := range steps {
			target := fmt.Sprintf("locator('aria-ref=%s')", s.ref)
			code += "await page." + map[verb]string{
				open:        fmt.Sprintf("goto(%q)", s.text),
				click:       target + ".click()",
				doubleClick: target + ".dblclick()",
				fill:        fmt.Sprintf("%s.fill(%q)", target, s.text),
				enter:       "keyboard.press('Enter')",
				upload:      fmt.Sprintf("%s.setInputFiles(%q)", target, s.text),
				await:       fmt.Sprintf("getByText(%q).first().waitFor()", s.text),
				awaitGone:   target + ".waitFor({state: 'hidden'})",
			}[s.verb] + ";"
		}
		return oneByOne(call, []toolCall{{"run_code_unsafe", args{"code": code + "}"}}})
	}
	return p
}

// agentBrowser runs as a command, so a search is its snapshot piped to grep.
func agentBrowser(b *testing.B, user *harness.User) *product {
	user.Env = append(user.Env, "DO_NOT_TRACK=1")
	port := regexp.MustCompile(`\d+$`).FindString(startChromium(b, user))
	program := installed("peers", "agent-browser/bin/agent-browser-linux-"+strings.Replace(runtime.GOARCH, "amd64", "x64", 1))
	p := &product{b: b, looksForFree: true}
	run := func(input string, words ...string) string {
		result := user.Feed(input, program, append([]string{"--cdp", port}, words...)...)
		if result.Code != 0 {
			p.b.Fatalf("%q %s: %s", words, input, result)
		}
		return result.Stdout
	}
	p.stop = func() { user.Run(program, "--cdp", port, "close") }
	p.whole = func() string { return run("", "snapshot") }
	p.views = func(search string) []func() string {
		return []func() string{
			func() string { return run("", "snapshot", "-i") },
			func() string { return run("", "snapshot", "-c") },
			func() string { return run("", "snapshot", "-i", "--delta") },
			func() string {
				return user.Feed(p.whole(), "grep", "-i", "-F", "-C", "4", "--", search).Stdout
			},
		}
	}
	p.do = func(steps []step) []reply {
		var commands [][]string
		for i, s := range steps {
			if i > 0 && s.verb == click && steps[i-1].verb == click { // it does not wait for a target to be uncovered
				commands = append(commands, []string{"wait", "700"})
			}
			if s.verb == doubleClick { // its dblclick presses once, which Node-RED does not take for two
				down, up := []string{"mouse", "down"}, []string{"mouse", "up"}
				commands = append(commands, []string{"hover", "@" + s.ref}, down, up, down, up)
				continue
			}
			commands = append(commands, map[verb][]string{
				open: {"open", s.text}, click: {"click", "@" + s.ref},
				fill: {"fill", "@" + s.ref, s.text}, enter: {"press", "Enter"}, upload: {"upload", "@" + s.ref, s.text},
				await: {"wait", "--text", s.text}, awaitGone: {"wait", "--fn", fmt.Sprintf("!document.body.innerText.includes(%q)", s.text)},
			}[s.verb])
		}
		batch, _ := json.Marshal(commands) // strings cannot fail
		return []reply{timed(func() string { return run(string(batch), "batch", "--bail") })}
	}
	return p
}
