package browser

import (
	"context"
	"regexp"
	"slices"
	"strconv"

	"github.com/chromedp/cdproto/log"
)

// Requests returns the tab's last requests, oldest first, with as many from
// before it was attached as this document's timing records still hold.
func (d *Document) Requests(ctx context.Context) ([]Request, error) {
	t := d.Tab
	var past []pastRequest
	if err := d.Read(ctx, "pastRequests", nil, &past); err != nil {
		return nil, err
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.access == scripted || t.network.recalled != d {
		t.network.recall(past, d.Origin)
		t.network.recalled = d
	}
	requests := make([]Request, len(t.network.requests))
	for i, request := range t.network.requests {
		requests[i] = *request
	}
	return requests, nil
}

type pastRequest struct {
	URL, Initiator, Error string
	Status                int
}

// recall puts the past requests that the log lacks at its start, as far as there is room.
func (l *networkLog) recall(past []pastRequest, origin string) {
	known := map[string]bool{}
	for _, request := range l.requests {
		known[request.URL] = known[request.URL] || !request.Earlier
	}
	var recalled []*Request
	for i, entry := range slices.Concat(past, l.failures) {
		url := clip(upTo(entry.URL, "#"), maxURL)
		timed := i >= len(past) && slices.ContainsFunc(past, func(p pastRequest) bool { return p.URL == entry.URL })
		if known[url] || timed || !IsWeb(url) {
			continue
		}
		l.lastID++
		request := &Request{Source: Source{Page: origin, Frame: origin}, ID: l.lastID, Method: "GET", URL: url, Type: entry.Initiator, Status: entry.Status, Error: entry.Error, Past: true, done: true}
		if slices.Contains([]string{"fetch", "xmlhttprequest", "beacon", "navigation", "request"}, entry.Initiator) {
			request.Method = "?"
		}
		recalled = append(recalled, request)
	}
	l.requests = keepLast(append(recalled, l.requests...), maxRequests)
}

var failedLoad = regexp.MustCompile(`status of (\d{3})|(net::\w+)`)

// noteFailure keeps a failed load that the console replays. The timing records
// lack a fetch whose body was never read, as that of an error often is not.
func (l *networkLog) noteFailure(entry *log.Entry) {
	if match := failedLoad.FindStringSubmatch(entry.Text); match != nil && l.find(entry.NetworkRequestID) == nil {
		status, _ := strconv.Atoi(match[1]) // zero if there was no response
		failure := pastRequest{URL: entry.URL, Initiator: "request", Status: status, Error: match[2]}
		l.failures = keepLast(append(l.failures, failure), maxRequests)
	}
}
