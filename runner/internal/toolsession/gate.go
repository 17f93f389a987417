package toolsession

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"time"

	"github.com/terminal-to-web/ttw/internal/config"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/runner/approval"
	"github.com/terminal-to-web/ttw/runner/browser"
	"github.com/terminal-to-web/ttw/runner/tools"
)

const recordTime = 5 * time.Second

// errDenied is what the model is told when the person says no.
var errDenied = errors.New("the user denied this. Do not try it another way: ask them how to go on")

// A card holds this many folded values, and its values share this many bytes.
const maxValues, maxValueBytes = 200, 20_000

// Decide asks the guard about an action of this call.
func (c *call) Decide(ctx context.Context, request policy.Request) policy.Decision {
	t := c.session
	request = c.inSession(request)
	for _, action := range request.Actions {
		if tools.Kind(action.Act) == tools.KindNavigate && t.openedOnce.Load() != browser.Origin(action.Destination) {
			t.openedOnce.Store("")
		}
	}
	decision := t.registry.Guard.Decide(ctx, request)
	c.note(decision)
	c.decided(request, decision)
	return decision
}

// Granted reports whether the mode or an earlier answer settles a question.
func (c *call) Granted(question tools.Question) bool {
	t, offer := c.session, offerFor(question)
	if offer.Site && (t.registry.fullAuto(c.settings.Mode) || question.Kind == tools.KindRead && t.openedOnce.Load() == question.Site) {
		return true
	}
	return (offer.Site || offer.Requests != nil) && t.registry.Grants.Granted(t.id, offer)
}

// Approve settles a defer or an ask: by the mode, by a grant, or by asking the person.
func (c *call) Approve(ctx context.Context, question tools.Question) error {
	t, offer := c.session, offerFor(question)
	if c.Granted(question) {
		return nil
	}
	preview := question.Preview()
	request := withFlows(requestFor(question, preview), flowsOf(question.Decision))
	request.Session, request.Options = t.id, offer.Options()
	request.Call = fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%q %q %#v", c.scope(), question.Key, preview.Values)))
	request.Apply = func(answer approval.Answer) error {
		if _, ended := t.registry.Get(t.id); ended != nil && (answer.Choice == approval.Session || answer.Choice == approval.Operation) {
			return errors.New("the session that asked has ended: allow the call once, or the site always")
		}
		if err := t.registry.Grants.Give(t.id, offer, answer.Choice); err != nil {
			return fmt.Errorf("cannot store the grant: %w", err)
		}
		for _, decision := range append([]policy.Decision{question.Decision}, question.With...) {
			t.registry.Record(t.id, tools.Question{Decision: decision, Tool: question.Tool, Site: question.Site}, answer)
		}
		return nil
	}
	c.waiting(question.Decision, preview.Arguments)
	answer, err := t.registry.Approvals.Ask(ctx, request, c.prompt)
	c.answered(request, question.Decision, approval.OutcomeOf(answer, err))
	switch {
	case err != nil:
		return err
	case answer.Choice == approval.Reload:
		return tools.Reload{Denial: errDenied}
	case answer.Choice.Denies():
		return errDenied
	case answer.Choice == approval.Once && offer.Opening:
		t.openedOnce.Store(question.Site)
	}
	return nil
}

// fullAuto reports whether a mode, or else the config's, is full-auto.
func (r *Registry) fullAuto(mode policy.Mode) bool {
	if mode != "" {
		return mode == policy.FullAuto
	}
	settings, err := config.Load(r.Home)
	return err == nil && policy.Mode(settings.PermissionMode) == policy.FullAuto
}

// Record puts an answer in the audit log. The person has decided, so a failure here does not undo it.
func (r *Registry) Record(session string, question tools.Question, answer approval.Answer) {
	ctx, cancel := context.WithTimeout(context.Background(), recordTime)
	defer cancel()
	err := r.Guard.Record(ctx, policy.Approval{
		Decision: question.Decision.ID, Session: session, Tool: question.Tool, Origin: question.Site,
		Choice: string(answer.Choice), Via: answer.Via,
	})
	if err != nil {
		slog.Error("cannot record an answer", "decision", question.Decision.ID, "error", err)
	}
}

func offerFor(question tools.Question) approval.Offer {
	offer := approval.Offer{
		Origin:      question.Site,
		Flow:        flowsInWords(flowsOf(question.Decision)),
		Access:      approval.Act,
		Site:        question.Decision.Verdict == policy.Defer,
		Development: question.Kind != tools.KindUpload,
	}
	switch {
	case question.Kind.ReadOnly():
		offer.Access = approval.Read
	case question.Kind == tools.KindSend:
		offer.Development = browser.Origin(question.Destination) == question.Site
		offer.Reload = question.Reloadable
		if !offer.Site && question.Requests != nil && tools.OnlyAsksAsSend(question.Decision) {
			offer.Access = approval.Send
			offer.Requests = slices.Compact(slices.Sorted(slices.Values(question.Requests)))
			offer.Operations = slices.Compact(slices.Sorted(slices.Values(question.Operations)))
		}
	case question.Kind == tools.KindNavigate:
		offer.Opening = offer.Site
	}
	offer.Browse = offer.Site && (question.Kind.ReadOnly() || question.Kind == tools.KindNavigate || question.Kind == tools.KindAct)
	return offer
}

var descriptions = map[tools.Kind]string{
	tools.KindList:     "List the open tabs",
	tools.KindRead:     "Read a page",
	tools.KindAct:      "Act on a page",
	tools.KindNavigate: "Open a page, and read it",
	tools.KindSubmit:   "Submit a form",
	tools.KindSend:     "Send a request",
	tools.KindReset:    "Reset a form",
	tools.KindUpload:   "Upload files",
	tools.KindDialog:   "Answer a dialog",
}

func describe(question tools.Question) string {
	switch {
	case len(question.With) > 0:
		return fmt.Sprintf("Send %d requests", len(question.With)+1)
	case question.Method == browser.MethodSocket:
		return "Send a WebSocket message"
	}
	return cmp.Or(descriptions[question.Kind], question.Tool)
}

func requestFor(question tools.Question, preview tools.Preview) approval.Request {
	details := approval.Details{
		Site: question.Site, Page: preview.Page, Element: question.Element, Destination: preview.Destination, Reason: question.Reason,
	}
	if preview.Destination != "" {
		details.Method = question.Method
	}
	if input := string(preview.Arguments); input != "{}" {
		details.Input = input
	}
	if findings := question.Decision.Findings; len(findings) > 0 && findings[0].Verdict == question.Decision.Verdict {
		details.Rule = findings[0].Rule
	}
	return approval.Request{Tool: question.Tool, Description: describe(question), Context: details, Values: fit(preview.Values)}
}

// fit shortens values for a card, and says what it has left out. A long value does not push out the
// others, and no request is left out for the values of an earlier one.
func fit(values []tools.Value) (shown []approval.Value) {
	shorten := func(text string, limit int) string {
		if len(text) <= limit {
			return text
		}
		return fmt.Sprintf("%s… (%d more bytes)", strings.ToValidUTF8(text[:limit], ""), len(text)-limit)
	}
	folded, left := 0, 0
	endRequest := func() {
		if left > 0 {
			shown = append(shown, approval.Value{Text: fmt.Sprintf("… and %d more values", left), Folded: true})
		}
		left = 0
	}
	for _, value := range values {
		if value.Request {
			endRequest()
		}
		if value.Folded {
			folded++
		}
		if value.Folded && folded > maxValues {
			left++
			continue
		}
		text := shorten(value.Text, max(1000, maxValueBytes/len(values)))
		shown = append(shown, approval.Value{Name: shorten(value.Name, 300), Text: text, Folded: value.Folded, Request: value.Request})
	}
	endRequest()
	return shown
}
