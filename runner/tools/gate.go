package tools

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/runner/browser"
)

var errOwnPage = errors.New("no tool can use an extension's own pages")

func onSite(kind Kind, origin string) policy.Action {
	return policy.Action{Kind: policy.KindBrowser, Act: string(kind), Origin: origin}
}

func onElement(kind Kind, element *browser.Element) policy.Action {
	action := onSite(kind, element.Document.Origin)
	action.Target = element.Label
	return action
}

func goingTo(url string) policy.Action {
	return policy.Action{Kind: policy.KindBrowser, Act: string(KindNavigate), Destination: url}
}

// withEffect describes a click or key by what it really does.
func (c *call) withEffect(element *browser.Element, effect browser.Effect) []policy.Action {
	if Kind(effect.Act) == KindNavigate {
		return []policy.Action{onElement(KindAct, element), goingTo(effect.Destination)}
	}
	action := onElement(Kind(effect.Act), element)
	action.Destination, action.Method = effect.Destination, effect.Method
	if Kind(effect.Act) == KindSubmit {
		c.submitter, action.Fields = element, strings.Fields(effect.Fields)
		if effect.Search {
			action.RequestType = "search"
		}
	}
	return []policy.Action{action}
}

// siteOf is the origin that an action works on, or for a navigation goes to.
func siteOf(action policy.Action) string {
	if action.Origin == "" && action.Destination != "" {
		return browser.Origin(action.Destination)
	}
	return action.Origin
}

// decide asks the guard about actions that send no text.
func (c *call) decide(ctx context.Context, actions ...policy.Action) policy.Decision {
	return c.decideOn(ctx, nil, actions...)
}

// decideOn asks the guard. It keeps a record of the actions, so only what is sent may have secrets in it.
func (c *call) decideOn(ctx context.Context, sent *policy.Sent, actions ...policy.Action) policy.Decision {
	masked, tab := slices.Clone(actions), c.workingTab()
	unwatched := tab != nil && tab.Synthetic()
	for i := range masked {
		if action := &masked[i]; action.Kind == policy.KindBrowser {
			action.Tool, action.Target = c.name, c.session.Redact(action.Target)
			action.Destination = c.maskAddress(action.Destination)
			action.Unwatched = unwatched && !Kind(action.Act).ReadOnly()
		}
	}
	return c.gate.Decide(ctx, policy.Request{Tool: c.name, Actions: masked, Sent: sent})
}

// maskAddress keeps the host whole, as policy needs it even if it equals something typed.
func (c *call) maskAddress(url string) string {
	if origin := browser.Origin(url); strings.HasPrefix(url, origin+"/") {
		return origin + c.session.Redact(url[len(origin):])
	}
	return c.session.Redact(url)
}

// checkHardLimits applies the limits that no policy can lift.
func (c *call) checkHardLimits(ctx context.Context, origin string) error {
	if strings.HasPrefix(origin, "chrome-extension:") {
		return errOwnPage
	}
	withheld, err := c.browser.Withheld(ctx, origin)
	if withheld {
		return fmt.Errorf("the user withholds %s from the extension in Chrome's \"Site access\". Ask them to allow it there", origin)
	}
	return err
}

// authorize asks the guard about actions, and a person if the guard leaves it to them.
func (c *call) authorize(actions ...policy.Action) error {
	return c.settle(c.decide(c.ctx, actions...), actions)
}

func (c *call) settle(decision policy.Decision, actions []policy.Action) error {
	c.note(decision)
	if decision.Verdict.Stricter(policy.Ask) {
		return refusal(decision)
	}
	for _, action := range actions {
		if err := c.checkHardLimits(c.ctx, siteOf(action)); err != nil {
			return err
		}
	}
	if decision.Verdict != policy.Allow {
		if err := c.approve(decision, actions); err != nil {
			return err
		}
	}
	for _, action := range actions {
		c.pass(action)
	}
	return context.Cause(c.ctx)
}

// approve leaves actions to a person, a grant or the mode.
func (c *call) approve(decision policy.Decision, actions []policy.Action) error {
	question := c.question(decision, actions...)
	if question.Kind == KindSubmit {
		return c.approveSubmit(question, c.submitter, actions[0])
	}
	question.Preview = func() Preview {
		preview := Preview{Destination: question.Destination}
		if actions[0].Origin != "" && !strings.HasSuffix(c.name, "_tab") {
			preview.Page = c.pageName(c.ctx)
		}
		if c.findFields != nil && question.Kind != KindNavigate { // that is asked about on another goroutine
			c.findFields()
		}
		preview.Arguments = c.shownArguments()
		return preview
	}
	return c.ask(c.ctx, question)
}

// ask puts a question to the gate, while the clock of the running call stands still.
func (c *call) ask(ctx context.Context, question Question) error {
	defer c.session.clock.pause()()
	return c.gate.Approve(ctx, question)
}

func (c *call) question(decision policy.Decision, actions ...policy.Action) Question {
	first := actions[0]
	element, destination := first.Target, ""
	if first.Origin == "" {
		element = first.Destination
	}
	for _, action := range actions {
		if action.Kind == policy.KindFile {
			element += " ← " + filepath.Base(action.Path)
		} else if first.Origin != "" {
			destination = action.Destination
		}
	}
	arguments, _ := decode(c.arguments)                            // they have been validated
	identity, _ := json.Marshal([]any{c.name, arguments, actions}) // with keys in order
	return Question{
		Decision: decision, Tool: c.name, Kind: Kind(first.Act), Site: siteOf(first), Method: first.Method,
		Element: c.session.Redact(element), Destination: c.maskAddress(destination),
		Reason:    firstFinding(decision).Reason,
		Arguments: c.shownArguments(),
		Key:       fmt.Sprintf("%x", sha256.Sum256(identity)),
	}
}

// note keeps the strictest verdict of a call, for timelines.
func (c *call) note(decision policy.Decision) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.verdict == "" || decision.Verdict.Stricter(c.verdict) {
		c.verdict, c.rule = decision.Verdict, firstFinding(decision).Rule
	}
}

// pass remembers where an action that was let through works or leads.
func (c *call) pass(action policy.Action) {
	sites := []string{action.Origin}
	c.mu.Lock()
	if action.Destination != "" {
		sites = append(sites, browser.Origin(action.Destination))
	}
	if Kind(action.Act) == KindNavigate {
		c.passed[action.Destination] = true
	}
	for _, site := range sites {
		c.passed[site] = true
	}
	c.mu.Unlock()
	c.session.mu.Lock()
	defer c.session.mu.Unlock()
	c.session.cleared[siteOf(action)] = true
}

func (c *call) hasPassed(place string) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.passed[place]
}

func (s *Session) hasCleared(origin string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.cleared[origin]
}

// screen asks whether an origin may be listed or read at all, and asks no person.
func (c *call) screen(ctx context.Context, kind Kind, origin string) error {
	key := [2]string{string(kind), origin}
	err, known := c.screened[key]
	if known {
		return err
	}
	if decision := c.decide(ctx, onSite(kind, origin)); decision.Verdict.Stricter(policy.Ask) {
		err = refusal(decision)
	} else {
		err = c.checkHardLimits(ctx, origin)
	}
	c.screened[key] = err
	return err
}

// judge is asked before a tab of this session loads an address, on each redirect too.
func (s *Session) judge(tab browser.TabID, url string, agents bool) error {
	s.mu.Lock()
	c := s.lastIn[tab]
	s.mu.Unlock()
	if c == nil {
		return nil
	}
	running := c.endedAt().IsZero()
	if !running && !agents || c.hasPassed(url) { // of the person's own navigations, only reading the page is judged
		return nil
	}
	hop := goingTo(url)
	decision := c.decide(context.WithoutCancel(c.ctx), hop)
	switch {
	case decision.Verdict == policy.Allow, decision.Verdict == policy.Defer && (!running || c.hasPassed(siteOf(hop))):
		return nil
	case !running:
		return refusal(decision)
	}
	return c.settle(decision, []policy.Action{hop})
}

func firstFinding(decision policy.Decision) policy.Finding {
	if len(decision.Findings) == 0 {
		return policy.Finding{}
	}
	return decision.Findings[0]
}

// denied is the error of a call that the guard refuses.
type denied struct{ policy.Finding }

func refusal(decision policy.Decision) error { return denied{firstFinding(decision)} }

func (d denied) Error() string {
	return strings.TrimSpace(fmt.Sprintf("denied by policy (rule %s): %s %s", d.Rule, sentence(d.Reason), d.Hint))
}
