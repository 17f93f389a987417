package facts

import (
	"context"
	"slices"
	"strings"

	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/engine"
	"github.com/terminal-to-web/ttw/policy/internal/layer"
)

// readable says which files are opened for what is inside scripts and tasks: those in a workspace or temp that the agent could
// read as well. Their lines show in findings and records, so `make -f .env` must not become a way to see a secret.
func readable(s *layer.Stack) func(string) bool {
	return func(file string) bool {
		holds := func(folder string) bool { return strings.HasPrefix(file, folder+"/") }
		if !slices.ContainsFunc(s.Context.Workspaces, holds) && !slices.ContainsFunc(s.Context.Temp, holds) {
			return false
		}
		read := engine.NewContext(s.Context).Input(policy.Action{Kind: policy.KindFile, Op: policy.OpRead, Path: file})
		found, _ := s.Builtin.Findings(context.Background(), read) // a failure gives no allow
		return slices.ContainsFunc(found, func(f engine.Finding) bool { return f.Verdict == policy.Allow })
	}
}

// mentions says whether any layer holds a word, and so might tell a file with that word in its name from another.
func mentions(s *layer.Stack) func(string) bool {
	layers := []*layer.Layer{s.Builtin, s.Org.Layer, s.User.Layer, s.Project.Layer}
	return func(word string) bool {
		return slices.ContainsFunc(layers, func(l *layer.Layer) bool { return l != nil && l.Mentions(word) })
	}
}
