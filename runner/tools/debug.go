package tools

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/secrets"
	"github.com/terminal-to-web/ttw/runner/browser"
)

func debugTools() []tool {
	limit := integer("limit").or(50).within(1, 500)
	return []tool{
		{
			"read_console", always, KindRead, "Read the tab's last console messages and uncaught errors.",
			[]param{choice("level", "error", "warn", "log", "info", "debug"), limit}, planned(planConsole),
		},
		{
			"read_network", always, KindRead, "List the tab's last requests, or show one request's headers and bodies.",
			[]param{
				text("urlPattern").about("Part of the URL"), text("method"), text("status").about("A prefix: 4 means 4xx"),
				limit, text("requestId").about("From the list"), integer("offset").about("Into its response's body"),
			},
			planned(planNetwork),
		},
		{"get_runtime_state", v2Only, KindRead, "Report the tab, document, load, frames, dialog, debugger and content script.", nil, planned(planRuntimeState)},
	}
}

// readingLogs plans a read of what the tab has recorded.
func (c *call) readingLogs(ctx context.Context, read func(context.Context, *browser.Document) (report, error)) (step, error) {
	top, err := c.page(ctx)
	if err != nil {
		return step{}, err
	}
	return step{[]policy.Action{onSite(KindRead, top.Origin)}, func(ctx context.Context) (report, error) { return read(ctx, top) }}, nil
}

// mayShow keeps out what was recorded on denied sites, and on pages that this
// session was never let onto: the person may have browsed in the tab.
func (c *call) mayShow(ctx context.Context, top *browser.Document, source browser.Source, others ...string) bool {
	for _, origin := range append(others, source.Page, source.Frame) {
		if origin != top.Origin && c.screen(ctx, KindRead, origin) != nil {
			return false
		}
	}
	return c.session.hasCleared(source.Page)
}

// listed reports some of a log's items, of a total.
func listed(shown []string, total int, noun string) report {
	outcome := report{summary: "Found " + count(total, noun) + ".", page: lines(shown...)}
	if len(shown) < total {
		outcome.more = fmt.Sprintf("Only the last %d are shown. Raise the limit, or use a filter.", len(shown))
	}
	return outcome
}

func planConsole(ctx context.Context, c *call, args struct {
	Level string
	Limit int
},
) (step, error) {
	return c.readingLogs(ctx, func(ctx context.Context, top *browser.Document) (report, error) {
		messages, err := top.Console(ctx)
		messages = slices.DeleteFunc(messages, func(m browser.Message) bool {
			return args.Level != "" && m.Level != args.Level || !c.mayShow(ctx, top, m.Source)
		})
		distinct, times := withoutRepeats(messages)
		var items []string
		for i, m := range c.explained(ctx, top, distinct[max(0, len(distinct)-args.Limit):]) {
			items = append(items, c.messageLine(m, times[max(0, len(distinct)-args.Limit)+i]))
		}
		items = newest(items, args.Limit)
		earlier := slices.IndexFunc(distinct[len(distinct)-len(items):], func(m browser.Message) bool { return !m.Earlier })
		if earlier > 0 { // this page's come first
			items = slices.Concat(items[earlier:], items[:earlier])
		}
		return listed(items, len(distinct), "message"), err
	})
}

// withoutRepeats keeps one of each warning or error that a page has logged several times, and counts them.
func withoutRepeats(messages []browser.Message) (distinct []browser.Message, times []int) {
	for _, m := range messages {
		at := slices.IndexFunc(distinct, func(seen browser.Message) bool {
			return seen.Source == m.Source && seen.Level == m.Level && seen.Text == m.Text && seen.Where == m.Where
		})
		if at < 0 || m.Level != "error" && m.Level != "warn" {
			at, distinct, times = len(distinct), append(distinct, m), append(times, 0)
		}
		times[at]++
	}
	return distinct, times
}

func (c *call) messageLine(m browser.Message, times int) string {
	line := fmt.Sprintf("[%s] %s", m.Level, strings.ReplaceAll(c.session.Redact(m.Text), "\n", "\n  "))
	if m.Where != "" {
		line += " (at " + c.shortAddress(m.Where) + ")"
	}
	if times > 1 {
		line += fmt.Sprintf(" (%d times)", times)
	}
	if m.Earlier {
		line += " (earlier page)"
	}
	return line
}

type networkArgs struct {
	URLPattern, Method, Status, RequestID string
	Limit, Offset                         int
}

// fits matches the masked address, or a filter could read a secret out letter by letter.
func (a networkArgs) fits(request browser.Request, maskedURL string) bool {
	return strings.Contains(maskedURL, a.URLPattern) &&
		(a.Method == "" || strings.EqualFold(a.Method, request.Method)) &&
		strings.HasPrefix(statusOf(request), strings.TrimRight(strings.ToLower(a.Status), "x"))
}

func statusOf(request browser.Request) string {
	switch {
	case request.Status != 0:
		return strconv.Itoa(request.Status)
	case request.Error != "":
		return "failed"
	case request.Past:
		return "unknown"
	}
	return "pending"
}

func (c *call) requestLine(request browser.Request) string {
	notes := []string{request.Type}
	if request.Error != "" && request.Status == 0 {
		notes = append(notes, request.Error)
	}
	if request.Status >= http.StatusBadRequest {
		notes = append(notes, strings.TrimSpace(fmt.Sprint(request.Status, " ", http.StatusText(request.Status))))
	}
	if request.Took > 0 {
		notes = append(notes, fmt.Sprintf("%d ms", max(1, request.Took.Milliseconds())))
	}
	if request.Size > 0 {
		notes = append(notes, byteSize(request.Size))
	}
	if request.Mocked {
		notes = append(notes, "mocked")
	}
	if len(request.Messages) > 0 {
		notes = append(notes, count(len(request.Messages), "message"))
	}
	if request.Past {
		notes = append(notes, "before attach")
	}
	if request.Earlier {
		notes = append(notes, "earlier page")
	}
	return fmt.Sprintf("[%d] %s %s %s (%s)", request.ID, request.Method, statusOf(request), c.shortAddress(request.URL), strings.Join(notes, ", "))
}

func planNetwork(ctx context.Context, c *call, args networkArgs) (step, error) {
	wanted := strings.Trim(args.RequestID, "[] ")
	return c.readingLogs(ctx, func(ctx context.Context, top *browser.Document) (report, error) {
		requests, err := top.Requests(ctx)
		if err != nil {
			return report{}, err
		}
		shown := func(r browser.Request) bool { return c.mayShow(ctx, top, r.Source, r.Site()) }
		var items []string
		for _, request := range requests {
			if wanted == strconv.Itoa(request.ID) && shown(request) {
				return c.requestDetail(ctx, top.Tab, request, args.Offset), nil
			}
			if wanted == "" && args.fits(request, c.session.Redact(request.URL)) && shown(request) {
				items = append(items, c.requestLine(request))
			}
		}
		if wanted != "" {
			return report{}, fmt.Errorf("this tab has no request %q. Call browser_read_network without requestId to list them", wanted)
		}
		return listed(newest(items, args.Limit), len(items), "request"), nil
	})
}

func (c *call) requestDetail(ctx context.Context, tab *browser.Tab, request browser.Request, offset int) report {
	if request.Past {
		return report{page: c.requestLine(request), more: "It was made before ttw attached, so its headers and bodies are not known. Reload to record them."}
	}
	const bodyShare = 8000
	outcome := report{}
	section := func(title, content string) {
		if masked := c.session.Redact(content); content != "" {
			outcome.page = lines(outcome.page, title, cutTo(masked, bodyShare))
			if len(masked) > bodyShare {
				outcome.more = lines(outcome.more, fmt.Sprintf("%s only the first %d bytes are shown.", title, bodyShare))
			}
		}
	}
	outcome.page = c.requestLine(request)
	if offset == 0 {
		section("Request headers:", headerLines(request.RequestHeaders))
		section("Request body:", request.Body)
		section("Response headers:", headerLines(request.ResponseHeaders))
	}
	if len(request.Messages) > 0 || request.Type == "websocket" {
		for len(lines(request.Messages...)) > bodyShare {
			request.Messages = request.Messages[1:]
		}
		section("Last messages:", lines(request.Messages...))
		return outcome
	}
	body, err := tab.ResponseBody(ctx, request)
	if err != nil {
		outcome.more = lines(outcome.more, "The browser no longer has the response's body, or not yet.")
	}
	// Masked whole, as a part may hold half a secret.
	if body = c.session.Redact(body); offset < len(body) {
		end := min(offset+bodyShare, len(body))
		outcome.page = lines(outcome.page, "Response body:", body[offset:end])
		if end < len(body) {
			outcome.more = lines(outcome.more, fmt.Sprintf("The response's body has %d bytes. Go on with offset %d.", len(body), end))
		}
	} else if offset > 0 {
		outcome.more = lines(outcome.more, fmt.Sprintf("The response's body has only %d bytes.", len(body)))
	}
	return outcome
}

func headerLines(headers map[string]any) string {
	var all []string
	for _, name := range slices.Sorted(maps.Keys(headers)) {
		for value := range strings.SplitSeq(fmt.Sprint(headers[name]), "\n") { // Chrome joins repeated headers so
			all = append(all, "  "+name+": "+secrets.Header(name, value))
		}
	}
	return lines(all...)
}

// planRuntimeState asks nothing of the page before the guard, so that it can also describe a page that does not answer.
func planRuntimeState(ctx context.Context, c *call, _ noArgs) (step, error) {
	tab, origin, err := c.site(ctx)
	if err != nil {
		return step{}, err
	}
	return step{[]policy.Action{onSite(KindRead, origin)}, func(ctx context.Context) (report, error) {
		state, trouble := c.documentState(ctx)
		if _, refused := errors.AsType[denied](trouble); refused {
			return report{}, trouble
		}
		if trouble != nil {
			state = "document: not available, as " + trouble.Error()
		}
		dialog := "none"
		if open := tab.Dialog(); open != nil {
			dialog = open.Type
		}
		return report{summary: lines(
			fmt.Sprintf("tab: %d", tab.ID), "origin: "+origin, "dialog: "+dialog,
			"debugger: "+map[bool]string{true: "attached", false: "not attached"}[tab.Debugged()],
			"content script: "+map[bool]string{true: "in use", false: "not needed"}[tab.Synthetic()], tab.Overrides(),
		), page: state}, nil
	}}, nil
}

func (c *call) documentState(ctx context.Context) (string, error) {
	top, err := c.waitedPage(ctx)
	if err != nil {
		return "", err
	}
	var facts pageFacts
	if err := top.Read(ctx, "pageFacts", nil, &facts); err != nil {
		return "", err
	}
	frames, err := c.frames(ctx, top)
	state := []string{c.heading(facts), "document: " + top.ID(), "load: " + facts.State, fmt.Sprintf("frames: %d", len(frames.Documents)-1)}
	for _, frame := range frames.Documents[1:] {
		state = append(state, "frame: "+c.shortAddress(frame.URL))
	}
	return lines(append(state, framesNote(frames))...), err
}
