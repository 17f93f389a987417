// Package judge is the third step of a decision: facts and layers in, decision
// out. It reads no file and keeps no state, so a record can be judged again.
package judge

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/terminal-to-web/ttw/internal/slowdown"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/engine"
	"github.com/terminal-to-web/ttw/policy/guard/internal/facts"
	"github.com/terminal-to-web/ttw/policy/internal/layer"
)

const evaluationLimit = 2 * time.Second * slowdown.Factor

var errTooSlow = fmt.Errorf("the evaluation took more than %v", evaluationLimit)

// finding is a rule's finding on its way to a decision.
type finding struct {
	engine.Finding
	binding bool // a defer that somebody chose, which outranks an allow; any other is only a note
	byMode  bool // it was an ask until the mode changed it
}

func (f finding) blocks() bool { return f.Verdict.Stricter(policy.Defer) }

// locked reports whether it is a block that neither a pause nor a one-time approval can lift.
func (f finding) locked() bool { return f.blocks() && (f.Layer == layer.Org || f.Protected) }

// judgement holds the findings of each action of a call.
type judgement [][]finding

// locked keeps the findings that are locked. It is nil when there are none.
func (j judgement) locked() judgement {
	var locked judgement
	for _, found := range j {
		for _, f := range found {
			if f.locked() {
				locked = append(locked, []finding{f})
			}
		}
	}
	return locked
}

// unjudged gives the places in the shell text of which no rule has anything to say.
func (j judgement) unjudged(actions []policy.Action) (places []policy.Position) {
	for i, action := range actions {
		at := action.Position
		if len(j[i]) > 0 || action.Source != nil || at == nil || len(places) == maxFindings {
			continue
		}
		if !slices.ContainsFunc(places, func(p policy.Position) bool { return p.Start <= at.Start && at.End <= p.End }) {
			places = append(places, *at)
		}
	}
	slices.SortFunc(places, func(a, b policy.Position) int { return a.Start - b.Start })
	return places
}

// Result is what the rules say of a call.
type Result struct {
	Decision policy.Decision
	Locked   *policy.Decision // by the blocks alone that neither a pause nor a one-time approval can lift; nil when there are none
	Outside  bool             // the whole of it runs outside the sandbox
	Leaves   bool             // a command of it does
	Flows    facts.Flows
}

// stack is one judgement's own copy of the layers, in which it can note that the project's has failed.
type stack layer.Stack

// Judge decides on a call.
func Judge(ctx context.Context, layers *layer.Stack, call facts.Facts) (Result, error) {
	s := stack(*layers)
	s.Context.Git, s.OrgContext.Git = call.Git, call.Git
	s.Context.History, s.OrgContext.History = call.History, call.History
	result := Result{Flows: call.Flows}
	judged, err := s.judgeInPlace(ctx, call, &result)
	if err != nil {
		return Result{}, err
	}
	result.Decision = withTrial(ctx, s.decision(judged.counted(call.Actions)), layers.Trial, call)
	if result.Decision.Verdict == policy.Defer {
		result.Decision.Unjudged = judged.unjudged(call.Actions)
	}
	if locked := judged.locked(); locked != nil {
		result.Locked = new(s.decision(locked))
	}
	return result, nil
}

// judge evaluates every layer on every action, and applies the grades and the mode.
func (s *stack) judge(unlimited context.Context, call facts.Facts) (judgement, error) {
	ctx, cancel := context.WithTimeoutCause(unlimited, evaluationLimit, errTooSlow)
	defer cancel()
	ofOrg, err := s.judgeOrg(ctx, call)
	if err != nil {
		return nil, err
	}
	judged := make(judgement, len(call.Actions))
	inputs := inputsFor(s.Context, call.Actions)
	for _, l := range s.local() {
		found, err := evaluate(ctx, l.Layer, l.name, inputs)
		if err != nil && l.Trusted {
			return nil, err
		} else if err != nil {
			s.Project.Err, s.Warnings = err, append(slices.Clip(s.Warnings), layer.BrokenProject(err))
		}
		for i := range found {
			judged[i] = append(judged[i], s.regrade(ctx, found[i], inputs[i], l.Trusted)...)
		}
	}
	judged = judged.withOrg(ofOrg, call.ForOrg == nil)
	for _, found := range judged {
		for k := range found {
			s.applyMode(&found[k])
		}
		preferPolicyHint(found)
	}
	// Outside the limit, which an untrusted project may have used up. It asks only the built-in rules.
	return judged, s.extendAllows(unlimited, judged, call.Actions)
}

type namedLayer struct {
	layer.Loaded
	name string
}

// local lists the layers that see the whole context. The project is last, so
// that one which uses up the time takes nothing from the others.
func (s *stack) local() []namedLayer {
	all := []namedLayer{{layer.Loaded{Layer: s.Builtin, Trusted: true}, layer.Builtin}, {s.User, layer.User}, {s.Project, layer.Project}}
	return slices.DeleteFunc(all, func(l namedLayer) bool { return l.Layer == nil })
}

type input struct {
	engine.Input
	action *policy.Action
}

func inputsFor(c policy.Context, actions []policy.Action) []input {
	shared, inputs := engine.NewContext(c), make([]input, len(actions))
	for i, action := range actions {
		inputs[i] = input{shared.Input(action), &actions[i]}
	}
	return inputs
}

func evaluate(ctx context.Context, l *layer.Layer, name string, inputs []input) (judgement, error) {
	judged := make(judgement, len(inputs))
	for i, in := range inputs {
		found, err := l.Findings(ctx, in.Input)
		if errors.Is(err, errTooSlow) {
			return nil, fmt.Errorf("%w, and was stopped in the %s policy", err, name)
		} else if err != nil {
			return nil, fmt.Errorf("the %s policy failed: %w", name, err)
		}
		for _, f := range found {
			f.Layer, f.Position, f.Protected = name, in.action.Position, f.Protected && name == layer.Builtin
			if f.Source = in.action.Source; f.Source != nil {
				f.Reason += " It comes from " + describe(f.Source) + "."
			}
			judged[i] = append(judged[i], finding{Finding: f})
		}
	}
	return judged, nil
}
