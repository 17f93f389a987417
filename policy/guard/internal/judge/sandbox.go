package judge

import (
	"context"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/guard/internal/facts"
	"github.com/terminal-to-web/ttw/policy/internal/layer"
)

func leaves(f finding) bool { return f.LeavesSandbox && f.Layer == layer.Builtin }

func lifts(f finding) bool { return f.LiftsSandbox && f.Layer == layer.Builtin }

// judgeInPlace judges each action where it will run: in the sandbox, or outside if a rule sends it or the whole call there.
func (s *stack) judgeInPlace(ctx context.Context, call facts.Facts, result *Result) (judgement, error) {
	outer := *s
	judged, err := s.judge(ctx, call)
	if err != nil || s.Context.Box == "" {
		return judged, err
	}
	all := slices.Concat(judged...)
	result.Leaves, result.Outside = slices.ContainsFunc(all, leaves), slices.ContainsFunc(all, lifts)
	if !result.Leaves && !result.Outside {
		return judged, nil
	}
	outer.Context.Box, outer.OrgContext.Box = policy.BoxOutside, policy.BoxOutside
	outside, err := outer.judge(ctx, call)
	if outer.Project.Err != nil {
		s.Project, s.Warnings = outer.Project, outer.Warnings
	}
	if err != nil || result.Outside {
		return outside, err
	}
	for i, leaving := range judged.leaving(call.Actions) {
		if leaving {
			judged[i] = outside[i]
		}
	}
	return append(judged, outside[len(call.Actions):]...), nil // the org's blocks of other actions than these
}

// leaving marks the commands that leave the sandbox, with the files that they name and the commands that they run.
func (j judgement) leaving(actions []policy.Action) []bool {
	marks, programs := make([]bool, len(actions)), map[string]bool{}
	for i, action := range actions {
		if marks[i] = slices.ContainsFunc(j[i], leaves); marks[i] {
			programs[action.Program] = true
		}
	}
	command := -1
	for i, action := range actions {
		switch {
		case slices.ContainsFunc(action.Wrappers, func(program string) bool { return programs[program] }):
			marks[i] = true
		case action.Kind == policy.KindCommand:
			command = i
		case command >= 0 && action.Program == actions[command].Program:
			marks[i] = marks[command]
		}
	}
	return marks
}

// Grant is what a person approves by letting a call run that the rules have given this decision.
func Grant(decision policy.Decision, actions []policy.Action) (grant policy.Grant) {
	if decision.Verdict == policy.Allow {
		return grant
	}
	grant.Blocks = map[string]policy.Verdict{}
	for _, f := range decision.Findings {
		if f.Verdict.Stricter(policy.Defer) && grant.Blocks[f.Rule] != policy.Deny {
			grant.Blocks[f.Rule] = f.Verdict
		}
	}
	for _, a := range actions {
		// What is inside a script counts only if the person was asked because of that script.
		shown := a.Source == nil || slices.ContainsFunc(decision.Findings, func(f policy.Finding) bool {
			return f.Source != nil && f.Position != nil && a.Position != nil && *f.Position == *a.Position
		})
		if a.Kind != policy.KindCommand || a.Remote || !shown {
			continue
		}
		grant.Variables = slices.AppendSeq(grant.Variables, maps.Keys(a.Assignments))
		if len(a.Argv) > 0 {
			grant.Commands = append(grant.Commands, policy.Action{Kind: a.Kind, Argv: a.Argv, UnknownWords: a.UnknownWords, Dir: a.Dir})
		}
	}
	return grant
}

// Granted reports whether a handed-over command is one that the person approved, and holds nothing that they were not shown.
func Granted(ctx context.Context, layers *layer.Stack, grant policy.Grant, decision policy.Decision, actions []policy.Action) bool {
	at := slices.IndexFunc(actions, func(a policy.Action) bool { return a.Kind == policy.KindCommand })
	if at < 0 || !slices.ContainsFunc(grant.Commands, func(shown policy.Action) bool { return fits(actions[at], shown) }) {
		return false
	}
	for _, f := range decision.Findings {
		if passed, ok := grant.Blocks[f.Rule]; f.Verdict.Stricter(policy.Defer) && (!ok || f.Verdict.Stricter(passed)) {
			return false
		}
	}
	unseen := policy.Action{Kind: policy.KindCommand, Assignments: maps.Clone(actions[at].Assignments), Exported: true}
	maps.DeleteFunc(unseen.Assignments, func(name, _ string) bool { return slices.Contains(grant.Variables, name) })
	return (*stack)(layers).allowable(ctx, inputsFor(layers.Context, []policy.Action{unseen})[0])
}

// fits compares a real command with one as it was written, where an unknown word stands for any number of words.
func fits(command, shown policy.Action) bool {
	if path.Base(shown.Argv[0]) != command.Argv[0] || shown.Dir != "" && shown.Dir != command.Dir {
		return false
	}
	var pattern, words strings.Builder
	for _, word := range shown.Argv[1:] {
		if slices.Contains(shown.UnknownWords, word) && strings.ContainsAny(word, "$`{*?[<") { // else it is only an unknown flag
			pattern.WriteString(`(\x00.*)?`)
		} else {
			pattern.WriteString(`\x00` + regexp.QuoteMeta(word))
		}
	}
	for _, word := range command.Argv[1:] {
		words.WriteString("\x00" + word)
	}
	matched, _ := regexp.MatchString(`(?s)^`+pattern.String()+`$`, words.String()) // what is not text fits nothing
	return matched
}
