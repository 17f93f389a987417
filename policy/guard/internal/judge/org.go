package judge

import (
	"context"
	"slices"

	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/guard/internal/facts"
	"github.com/terminal-to-web/ttw/policy/internal/layer"
)

// judgeOrg gives the org's own findings, and the built-in ones that the org has made its own.
func (s *stack) judgeOrg(ctx context.Context, call facts.Facts) (judgement, error) {
	if s.Org.Layer == nil {
		return nil, nil
	}
	actions := call.Actions
	if call.ForOrg != nil {
		actions = call.ForOrg
	}
	inputs := inputsFor(s.OrgContext, actions)
	judged, err := evaluate(ctx, s.Org.Layer, layer.Org, inputs)
	if err != nil {
		return nil, err
	}
	adopted, err := s.adopted(ctx, inputs, actions)
	if err != nil {
		return nil, err
	}
	for i := range judged {
		judged[i] = append(s.regrade(ctx, judged[i], inputs[i], true), adopted[i]...)
	}
	return judged, nil
}

// withOrg adds the org's findings. Where it has judged other actions than these, only its blocks can count.
func (j judgement) withOrg(ofOrg judgement, sameActions bool) judgement {
	if !sameActions {
		return append(j, ofOrg.locked()...)
	}
	for i, found := range ofOrg {
		local := slices.DeleteFunc(j[i], func(local finding) bool {
			return slices.ContainsFunc(found, func(f finding) bool {
				return f.Rule == local.Rule && !local.Verdict.Stricter(f.Verdict) && !local.Protected
			})
		})
		j[i] = append(found, local...)
	}
	return j
}

// adopted finds the built-in blocks that count as the org's: those that it
// grades, and those that only its secret paths and denied or read-only sites cause.
func (s *stack) adopted(ctx context.Context, inputs []input, actions []policy.Action) (judgement, error) {
	settings, adopted := s.Org.Settings, make(judgement, len(inputs))
	if len(settings.Rules)+len(settings.SecretPaths)+len(settings.Sites.Deny)+len(settings.Sites.ReadOnly) == 0 {
		return adopted, nil
	}
	with, err := evaluate(ctx, s.Builtin, layer.Builtin, inputs)
	if err != nil {
		return nil, err
	}
	bare := s.OrgContext
	bare.SecretPaths, bare.Sites.Deny, bare.Sites.ReadOnly = nil, nil, nil
	for i, found := range with {
		for _, f := range found {
			grade, graded := s.gradeIn(s.Org, f.Rule)
			if graded {
				f.Verdict = grade
			}
			if grade == layer.Off || !f.blocks() || f.Protected {
				continue
			}
			if !graded {
				without, err := evaluate(ctx, s.Builtin, layer.Builtin, inputsFor(bare, actions[i:i+1]))
				if err != nil {
					return nil, err
				}
				if slices.ContainsFunc(without[0], func(other finding) bool { return other.Rule == f.Rule }) {
					continue
				}
			}
			f.Layer = layer.Org
			adopted[i] = append(adopted[i], f)
		}
	}
	return adopted, nil
}
