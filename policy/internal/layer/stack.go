package layer

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/terminal-to-web/ttw/internal/config"
	"github.com/terminal-to-web/ttw/policy"
)

// The layers, as findings and revisions name them.
const (
	Builtin = "builtin"
	Org     = "org"
	User    = "user"
	Project = "project"
)

// Loaded is a layer as it was last read. With no files, or none that ever compiled, the Layer is nil.
type Loaded struct {
	*Layer
	From    string // a folder or an address
	Trusted bool   // it may allow and loosen
	Err     error  // it cannot be used
}

// Stack is all the policy that one request falls under.
type Stack struct {
	Builtin            *Layer
	Org, User, Project Loaded

	Undo       config.Undo
	Mode       policy.Mode
	Base       policy.Context // before the layers add to it
	Context    policy.Context
	OrgContext policy.Context // has nothing local in it, so that no local setting can change what an org rule says
	Warnings   []string
	GitStore   string // where the workspace's history is, if that is in no workspace, as with a bare clone

	// Trial is the stack as it would be if the layers with `enforce: false`, which this one lacks, and the
	// rules graded audit were in force. It is nil when there are none.
	Trial *Stack
	// EnforceAudited marks such a stack.
	EnforceAudited bool
}

// AuditOnly reports whether the layer is only to be recorded.
func (l Loaded) AuditOnly() bool {
	return l.Layer != nil && l.Settings.Enforce != nil && !*l.Settings.Enforce
}

// AuditsRules reports whether the layer gives any rule the grade audit.
func (l Loaded) AuditsRules() bool {
	return l.Layer != nil && slices.Contains(slices.Collect(maps.Values(l.Settings.Rules)), Audit)
}

// Whole returns the stack that has the layers in audit mode too.
func (s *Stack) Whole() *Stack { return cmp.Or(s.Trial, s) }

// Named returns the org's, the user's or the project's layer, and nil for any other name.
func (s *Stack) Named(name string) *Loaded {
	return map[string]*Loaded{Org: &s.Org, User: &s.User, Project: &s.Project}[name]
}

// Reads reports whether a layer other than the built-in one reads any of these fields of the input.
func (s *Stack) Reads(fields ...string) bool {
	return slices.ContainsFunc([]*Layer{s.Org.Layer, s.User.Layer, s.Project.Layer}, func(l *Layer) bool {
		return l != nil && slices.ContainsFunc(fields, l.Reads)
	})
}

// BrokenProject warns of the one layer whose failure does not deny: anyone can put one in a repository.
func BrokenProject(err error) string {
	return fmt.Sprintf("%v; until the project's policy is fixed, nothing here is allowed without the agent's own permissions", err)
}
