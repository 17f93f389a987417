package guard

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/terminal-to-web/ttw/internal/callkey"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/audit"
	"github.com/terminal-to-web/ttw/policy/guard/internal/facts"
	"github.com/terminal-to-web/ttw/policy/guard/internal/history"
	"github.com/terminal-to-web/ttw/policy/guard/internal/record"
	"github.com/terminal-to-web/ttw/policy/internal/layer"
	"github.com/terminal-to-web/ttw/policy/secrets"
)

// keptQuestions is how many decisions on flows can wait for an answer. One to an older decision is asked for again.
const keptQuestions = 256

// question is a decision on flows that a person may answer.
type question struct {
	session string
	flows   []policy.Flow
	browser bool   // its card tells "once" from "for this session"
	sent    string // by the browser
}

// find works out the facts of a request, in the light of its session.
func (g *Guard) find(request policy.Request, layers *layer.Stack) (facts.Facts, error) {
	joined, err := g.history.Joined(request.Session, request.Announced)
	if err != nil {
		return facts.Facts{}, err
	}
	gather := func(actions []policy.Action) *secrets.Values { return g.gather(request, layers, actions) }
	return facts.FindIn(facts.Session{History: joined[0], Secrets: gather}, request, layers)
}

// inHistory changes the history of each session that a request's belongs to.
func (g *Guard) inHistory(session, announced string, change func(*history.Session) error) error {
	joined, err := g.history.Joined(session, announced)
	for _, s := range joined {
		err = errors.Join(err, change(s))
	}
	return err
}

// masking returns a function that masks the known secrets, and these passwords.
func masking(known *secrets.Known, passwords []string) func(string) string {
	return func(text string) string {
		for _, password := range passwords {
			text = strings.ReplaceAll(text, password, secrets.Marker)
		}
		return known.Last().Text(text)
	}
}

// withExcerpts gives the findings on flows their text, for the person who is asked.
func withExcerpts(findings []policy.Finding, excerpts map[string]string, mask func(string) string) {
	for i, f := range findings {
		if f.Flow != nil {
			findings[i].Flow = &policy.Flow{From: f.Flow.From, To: f.Flow.To, Text: secrets.Text(mask(excerpts[f.Flow.From]))}
		}
	}
}

// remember adds a decided call to its session's history. What it reads counts from now, as its end may never be heard of.
func (g *Guard) remember(entry *audit.Entry, flows facts.Flows, decision policy.Decision) error {
	request := entry.Request
	if request.Session == "" || g.options.DryRun {
		return nil
	}
	g.keepQuestion(request, decision)
	if decision.Verdict == policy.Deny {
		return nil
	}
	if entry.Note == record.AllowOnce { // the only yes that an agent with no prompt can get
		if err := g.answered(decision.ID, "session"); err != nil {
			return err
		}
	}
	if key := browserCall(request.Actions); key != "" {
		return g.history.Announce(request.Session, key)
	}
	return g.inHistory(request.Session, "", func(s *history.Session) (err error) {
		for _, source := range flows.Private {
			err = errors.Join(err, s.Add(history.Read{Source: source, Listed: true}))
		}
		for _, a := range entry.Actions {
			switch {
			case a.Kind == policy.KindFetch && a.Cause != "proxy" && a.Host != "":
				err = errors.Join(err, s.Add(history.Read{Source: history.Origin(a.URL), Site: true}))
			case a.Act == "navigate" && request.Sent == nil: // a page's own link, whose words the next page may send home
				err = errors.Join(err, s.Gave(history.Origin(a.Destination), a.Destination))
			}
		}
		return errors.Join(err, s.Wrote(strings.Join(flows.Written, "\n")))
	})
}

// browserCall names a call of one of ttw's own tools, as the agent's hook sees it.
func browserCall(actions []policy.Action) string {
	if at := slices.IndexFunc(actions, facts.IsBrowserTool); at >= 0 {
		return callkey.Of(actions[at].Tool, actions[at].Arguments)
	}
	return ""
}

func (g *Guard) keepQuestion(request policy.Request, decision policy.Decision) {
	q := question{session: request.Session, browser: strings.HasPrefix(request.Tool, "browser_")}
	for _, f := range decision.Findings {
		if f.Flow != nil && f.Flow.To != "?" {
			q.flows = append(q.flows, *f.Flow)
		}
	}
	if sent := request.Sent; sent != nil {
		q.sent = sent.Text
	}
	if len(q.flows) > 0 {
		g.questions.Add(decision.ID, q)
	}
}

// answered takes in a person's answer to a decision. A yes covers its flows for the session.
// In the browser, "once" covers only this text, which the page then sends on.
func (g *Guard) answered(decision, choice string) error {
	q, ok := g.questions.Peek(decision)
	if !ok || choice != "once" && choice != "session" {
		return nil
	}
	g.questions.Remove(decision)
	return g.inHistory(q.session, "", func(s *history.Session) (err error) {
		for _, flow := range q.flows {
			if q.browser && choice != "session" {
				err = errors.Join(err, s.Gave(flow.To, q.sent+"\n"+flow.Text))
			} else {
				err = errors.Join(err, s.Allow(flow))
			}
		}
		return err
	})
}

// ran notes that a call has got past the agent's own prompt, which a person has then answered.
func (g *Guard) ran(call *openCall) error {
	if !call.asked {
		return nil
	}
	return g.answered(call.decision, "session")
}

// noteOutput adds to the history what a call has shown to the model: masks, and the text of private sources.
func (g *Guard) noteOutput(ctx context.Context, call *openCall, outcome policy.Outcome, masks []string) error {
	if key := browserCall(outcome.Request.Actions); key != "" {
		g.history.Withdraw(call.request.Session, key)
	}
	private, err := facts.PrivateReads(ctx, call.layers, call.actions)
	if err != nil || len(private)+len(masks) == 0 {
		return err
	}
	return g.inHistory(call.request.Session, "", func(s *history.Session) error {
		err := s.Showed(masks)
		for _, source := range private {
			err = errors.Join(err, s.Add(history.Read{Source: source, Listed: true, Text: strings.Join(outcome.Output, "\n")}))
		}
		return err
	})
}

// Read adds what a browser call has read and typed to its session's history, and returns the call's
// output with known secrets masked. After an error that output must not reach the model.
func (g *Guard) Read(ctx context.Context, reading policy.Reading) (string, error) {
	request := reading.Request
	layers, err := g.sources.Load(ctx, request)
	if err != nil {
		return "", fmt.Errorf("cannot load the policy: %w", err)
	}
	output := g.gather(request, layers, nil).Text(reading.Output)
	return output, g.inHistory(request.Session, request.Announced, func(s *history.Session) error {
		err := s.Showed(secrets.NewMasks(reading.Output, output))
		for _, page := range reading.Pages {
			err = errors.Join(err, s.Wrote(strings.Join(page.Typed, "\n")))
			for _, password := range page.Passwords {
				err = errors.Join(err, s.Typed(page.Origin, password))
			}
			listed, failure := facts.PrivateReads(ctx, layers, []policy.Action{{Kind: policy.KindBrowser, Act: "read", Origin: page.Origin}})
			read := history.Read{Source: page.Origin, Site: true, Page: true, Listed: listed != nil, SignedIn: page.SignedIn, Text: page.Text}
			err = errors.Join(err, failure, s.Add(read))
		}
		return err
	})
}

// Prune removes the histories of sessions that have long been idle.
func (g *Guard) Prune() error { return history.Prune(g.home) }
