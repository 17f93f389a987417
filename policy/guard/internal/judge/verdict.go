package judge

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/internal/layer"
)

const maxFindings = 100 // a generated script may have thousands of actions

// regrade applies the `rules` of the policy.yaml files. A layer that is not trusted keeps only its blocks.
func (s *stack) regrade(ctx context.Context, found []finding, in input, trusted bool) []finding {
	kept := found[:0]
	for _, f := range found {
		if !trusted && !f.blocks() {
			continue
		}
		if grade := s.grade(f); grade == layer.Off {
			continue
		} else if grade != f.Verdict {
			f.Verdict, f.binding = grade, true
			// The router has already held the rules' own allows to full knowledge.
			if grade == policy.Allow && !s.allowable(ctx, in) {
				f.Verdict = policy.Defer
			}
		}
		// Again, as it may have taken the id of a rule that the user grades allow.
		if trusted || f.blocks() {
			kept = append(kept, f)
		}
	}
	return kept
}

func (s *stack) allowable(ctx context.Context, in input) bool {
	allowable, err := s.Builtin.Allowable(ctx, in.Input)
	return allowable && err == nil
}

// grade is the strictest grade that a layer with a say gives to a finding's rule, else its own verdict.
func (s *stack) grade(f finding) policy.Verdict {
	if f.Protected {
		return f.Verdict
	}
	var grade policy.Verdict
	consider := func(l layer.Loaded, hasSay bool) {
		if l.Layer == nil || !hasSay {
			return
		}
		if given, ok := s.gradeIn(l, f.Rule); ok && (grade == "" || gradeRank(given) > gradeRank(grade)) {
			grade = given
		}
	}
	projectsToGrade := f.Layer == layer.Builtin || f.Layer == layer.Project
	consider(s.Org, f.Layer == layer.Builtin || f.Layer == layer.Org)
	consider(s.User, f.Layer != layer.Org)
	consider(s.Project, projectsToGrade && s.Project.Trusted)
	grade = cmp.Or(grade, f.Verdict)
	// Any project may tighten.
	if s.Project.Layer != nil && projectsToGrade && !s.Project.Trusted {
		given := s.Project.Settings.Rules[f.Rule]
		consider(s.Project, given == policy.Ask || given == policy.Deny)
	}
	return grade
}

// gradeIn gives a layer's grade for a rule. The grade audit is off, but for the judgement that is only recorded.
func (s *stack) gradeIn(l layer.Loaded, rule string) (grade policy.Verdict, graded bool) {
	grade, graded = l.Settings.Rules[rule]
	switch {
	case grade != layer.Audit:
		return grade, graded
	case s.EnforceAudited:
		return "", false
	}
	return layer.Off, true
}

func gradeRank(grade policy.Verdict) int {
	return slices.Index([]policy.Verdict{policy.Allow, layer.Off, policy.Defer, policy.Ask, policy.Deny}, grade)
}

func (s *stack) applyMode(f *finding) {
	if f.Verdict != policy.Ask {
		f.Unattended = ""
		return
	}
	if f.Layer == layer.Org || f.Unattended != policy.Defer {
		f.Unattended = policy.Deny
	}
	switch s.Mode {
	case policy.Interactive:
		return
	case policy.FullAuto:
		f.Verdict = f.Unattended
	default:
		f.Verdict = policy.Deny
	}
	f.binding, f.byMode = true, true
	if f.Verdict == policy.Deny {
		f.Reason += " It needs a person's approval, and " + string(s.Mode) + " mode asks nobody."
	}
}

// preferPolicyHint keeps a built-in rule from offering a way that somebody's policy
// would deny too, such as a lease for a forced push to a protected branch.
func preferPolicyHint(found []finding) {
	own := slices.IndexFunc(found, func(f finding) bool { return f.Layer != layer.Builtin && f.Verdict == policy.Deny && !f.byMode })
	for k := range found {
		if own >= 0 && found[k].Layer == layer.Builtin && found[k].blocks() {
			found[k].Hint = ""
		}
	}
}

// verdictOf is the verdict on one action: deny over ask over allow, and defer when no rule speaks.
func verdictOf(found []finding) policy.Verdict {
	var verdict policy.Verdict
	for _, f := range found {
		if (f.Verdict != policy.Defer || f.binding) && (verdict == "" || f.Verdict.Stricter(verdict)) {
			verdict = f.Verdict
		}
	}
	return cmp.Or(verdict, policy.Defer)
}

// decision sums up a call: the strictest of its actions wins.
func (s *stack) decision(judged judgement) policy.Decision {
	d := policy.Decision{Verdict: policy.Allow, Findings: []policy.Finding{}, Revisions: s.revisions(), Warnings: s.Warnings}
	if len(judged) == 0 || s.Project.Err != nil {
		d.Verdict = policy.Defer
	}
	var all []finding
	for _, found := range judged {
		verdict := verdictOf(found)
		if verdict.Stricter(d.Verdict) {
			d.Verdict = verdict
		}
		for _, f := range found {
			if !f.Verdict.Stricter(verdict) { // leaves out a note on an action that was allowed all the same
				all = append(all, f)
			}
		}
	}
	slices.SortStableFunc(all, func(a, b finding) int { return b.weight() - a.weight() })
	for _, f := range all {
		if len(d.Findings) < maxFindings && !slices.ContainsFunc(d.Findings, f.repeats) {
			d.Findings = append(d.Findings, f.Finding.Finding)
		}
	}
	if d.Verdict.Stricter(policy.Defer) && judged.locked() == nil {
		d.Regrade, d.RegradeIn = overrideLine(all[0]), filepath.Join(s.Base.TTWHome, "policy", "policy.yaml")
	}
	return d
}

// weight puts the strictest first and, among equals, one that the user cannot lift.
func (f finding) weight() int {
	if f.locked() {
		return 2*gradeRank(f.Verdict) + 1
	}
	return 2 * gradeRank(f.Verdict)
}

func (f finding) repeats(other policy.Finding) bool {
	samePlace := f.Position == other.Position || f.Position != nil && other.Position != nil && *f.Position == *other.Position
	return f.Rule == other.Rule && f.Layer == other.Layer && f.Reason == other.Reason && samePlace
}

func (s *stack) revisions() map[string]string {
	revisions := map[string]string{layer.Builtin: s.Builtin.Revision}
	for name, l := range map[string]layer.Loaded{layer.Org: s.Org, layer.User: s.User, layer.Project: s.Project} {
		if l.Layer != nil {
			revisions[name] = l.Revision
		}
	}
	return revisions
}

// overrideLine is the line for a policy.yaml that takes a blocking rule down a step.
func overrideLine(f finding) string {
	id, grade := f.Rule, "off"
	if strings.ContainsFunc(id, func(r rune) bool { return !strings.ContainsRune("abcdefghijklmnopqrstuvwxyz0123456789-_./", r) }) {
		id = strconv.Quote(id)
	}
	if f.Verdict == policy.Deny && !f.byMode {
		grade = "ask"
	}
	return fmt.Sprintf("rules: {%s: %s}", id, grade)
}
