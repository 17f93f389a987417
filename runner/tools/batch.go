package tools

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"strings"
	"sync/atomic"
	"time"

	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/runner/browser"
)

const (
	batchName = "batch"
	maxSteps  = 50

	// lastStart is how long into a batch a step may begin. Any one wait then ends within callLimit.
	lastStart = callLimit - maxWait*time.Millisecond
	// targetLimit is how long a step waits for the target that the steps before it bring up.
	targetLimit = 5 * time.Second
	// roomToGoOn is what a step leaves of the result, for the steps after it.
	roomToGoOn = 4000
)

func batchTool() tool {
	step := object("", text("tool").must(), object("arguments").ofAnyFields())
	return tool{
		batchName, v2Only, KindAct,
		"Run several of these tools in order, in one call: use it whenever you can foresee the next steps. " +
			"A step waits for its target, so name what is yet to appear. It stops at the first failure.",
		[]param{list("steps", step).must()}, nil,
	}
}

var errEarlierStep = errors.New("it was not begun, as a request of an earlier step has been stopped")

type batchStep struct {
	Tool      string
	Arguments json.RawMessage
}

// toolName leaves out what a client puts before a tool's name, as in mcp__ttw__browser_click.
func (s batchStep) toolName() string {
	return s.Tool[max(strings.LastIndex(s.Tool, namePrefix), 0):]
}

// checkSteps validates every step, so that a mistake in the last stops the batch before the first.
func checkSteps(steps []batchStep) error {
	if len(steps) > maxSteps {
		return fmt.Errorf("a batch takes at most %d steps, and this has %d. Nothing was done. Split it", maxSteps, len(steps))
	}
	pictures := 0
	for i, step := range steps {
		t, err := lookUp(step.toolName(), true)
		if err == nil {
			_, err = validate(t.params, step.Arguments)
		}
		if strings.HasSuffix(t.name, "screenshot") {
			pictures++
		}
		switch {
		case t.name == batchName:
			err = errors.New("a batch cannot hold another. List its steps in this one")
		case pictures > 1:
			err = errors.New("a result holds one picture. Take this one in another call")
		}
		if err != nil {
			return fmt.Errorf("nothing was done, as step %d is not valid: %w", i+1, err)
		}
	}
	return nil
}

// runBatch makes each step a call of its own, which takes the one path.
func (c *call) runBatch() Result {
	var args struct{ Steps []batchStep }
	_, raw, err := c.prepare()
	if err == nil {
		err = json.Unmarshal(raw, &args)
	}
	if err == nil {
		err = checkSteps(args.Steps)
	}
	if err != nil {
		return c.result(report{}, err)
	}
	var late atomic.Bool
	defer c.session.clock.limit(lastStart, func() { late.Store(true) })()
	defer c.session.clock.limit(callLimit, func() { c.cancel(errDeadline) })()

	var whole Result
	for i, step := range args.Steps {
		left := len(args.Steps) - i - 1
		result := c.runStep(step, i, left, maxResult-len(whole.Text))
		whole.Text = lines(whole.Text, fmt.Sprintf("%d. %s", i+1, result.Text))
		if result.Image != nil {
			whole.Image, whole.MIME = result.Image, result.MIME
		}
		done := i + 1
		switch {
		case result.IsError:
			done, whole.Err = i, fmt.Errorf("step %d failed: %w", i+1, result.Err)
			whole.Text = lines(fmt.Sprintf("Error: step %d failed. %s", i+1, progress(done, i+1, len(args.Steps))), whole.Text)
		case left > 0 && (late.Load() || len(whole.Text) > maxResult-roomToGoOn*3/4):
			whole.Err = errors.New("the batch has used up the time or the size of one call")
			whole.Text = lines(fmt.Sprintf("Error: %s. %s", whole.Err, progress(done, done, len(args.Steps))), whole.Text)
		}
		if whole.Err != nil {
			break
		}
	}
	whole.IsError, whole.Arguments = whole.Err != nil, c.shownArguments()
	whole.Verdict, whole.Rule = c.verdict, c.rule
	return whole
}

// runStep runs the step with an index, before some others, in a result of some room.
func (c *call) runStep(step batchStep, index, after, room int) Result {
	const ownWords = 300 // of the batch
	s := newCall(c.ctx, c.session, c.gate, step.toolName(), step.Arguments)
	defer s.finish()
	s.batch, s.followsStep, s.precedesStep, s.room = c, index > 0, after > 0, room-ownWords
	if s.precedesStep {
		s.room = max(s.room-roomToGoOn, roomToGoOn/4)
	}
	result := s.result(s.perform())
	if result.Verdict != "" {
		c.note(policy.Decision{Verdict: result.Verdict, Findings: []policy.Finding{{Rule: result.Rule}}})
	}
	s.mu.Lock()
	typed := maps.Clone(s.typed)
	s.mu.Unlock()
	for text, secret := range typed {
		c.willType(text, secret)
	}
	return result
}

// progress says which steps of a batch were done, and which were never tried.
func progress(done, tried, all int) string {
	span := func(first, last int) string {
		if first == last {
			return fmt.Sprintf("Step %d was", first)
		}
		return fmt.Sprintf("Steps %d to %d were", first, last)
	}
	var told []string
	if done > 0 {
		told = append(told, span(1, done)+" done, and must not be repeated.")
	}
	if tried < all {
		told = append(told, span(tried+1, all)+" not tried.")
	}
	return strings.Join(told, " ")
}

// awaitTarget finds a target that an earlier step may still be bringing up. At the limit
// it returns what it has, so that the step says why that cannot be used.
func (c *call) awaitTarget(ctx context.Context, l locator, isField bool) (*browser.Element, error) {
	for end := time.Now().Add(targetLimit); ; {
		element, err := c.find(ctx, l, isField)
		_, refused := errors.AsType[browser.Refusal](err)
		mayCome := l.Ref == "" && (refused || errors.Is(err, browser.ErrGone)) // a stale ref stays stale
		if err != nil && !mayCome || err == nil && c.reads || time.Now().After(end) {
			return element, err
		}
		if err == nil {
			if ready, _ := element.Ready(ctx); ready { // if it has gone meanwhile, the next round finds out
				return element, nil
			}
		}
		top, err := c.page(ctx)
		if err == nil {
			err = top.AwaitChange(ctx)
		}
		if err != nil && !errors.Is(err, browser.ErrGone) {
			return nil, err
		}
	}
}
