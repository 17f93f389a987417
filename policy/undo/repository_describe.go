package undo

import (
	"fmt"
	"slices"
	"strings"
)

func refLabel(name string) string {
	for prefix, kind := range map[string]string{"refs/heads/": "branch ", "refs/tags/": "tag ", "refs/remotes/": "remote branch "} {
		if short, ok := strings.CutPrefix(name, prefix); ok {
			return kind + short
		}
	}
	return name
}

// describe says what a plan does, for a person.
func describe(plan repositoryPlan, now repository) (details []string) {
	const namedRefs = 20 // each costs a process or two
	commits := func(args ...string) string {
		log, _ := now.git("", slices.Concat([]string{"log", "--max-count=100", `--format=%h "%s"`}, args, []string{"--"})...) // it may name no commit
		return someOf(strings.FieldsFunc(log, func(r rune) bool { return r == '\n' }))
	}
	for _, name := range keysOf(plan.now.refs, plan.target.refs) {
		is, was, label := plan.now.refs[name], plan.target.refs[name], refLabel(name)
		branch, attached := strings.CutPrefix(was, symbolic)
		switch {
		case is == was:
		case len(details) >= namedRefs:
			details = append(details, label+": put back")
		case was == "":
			details = append(details, label+": remove, at "+commits("--no-walk", is))
		case attached:
			details = append(details, label+": back to "+refLabel(branch))
		case is == "", strings.HasPrefix(is, symbolic):
			details = append(details, label+": back at "+commits("--no-walk", was))
		default:
			gone, back := commits(was+".."+is), commits(is+".."+was)
			if gone != "" {
				details = append(details, label+": take back commit "+gone)
			}
			if back != "" {
				details = append(details, label+": bring back commit "+back)
			}
			if gone+back == "" {
				details = append(details, label+": put back")
			}
		}
	}
	for _, kept := range slices.Concat(plan.now.stash, plan.target.stash) {
		if _, message, _ := strings.Cut(kept, " "); !slices.Contains(plan.target.stash, kept) {
			details = append(details, "stash: remove "+message)
		} else if !slices.Contains(plan.now.stash, kept) {
			details = append(details, "stash: bring back "+message)
		}
	}
	if staged := plan.staged(); len(staged) > 0 {
		details = append(details, "index: put back "+someOf(staged))
	}
	if len(plan.objects) > 0 {
		details = append(details, fmt.Sprintf("objects: bring back %d files", len(plan.objects)))
	}
	return details
}
