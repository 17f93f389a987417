package guard

import (
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/audit"
	"github.com/terminal-to-web/ttw/policy/guard/internal/sources"
	"github.com/terminal-to-web/ttw/policy/internal/layer"
)

// ProjectDir returns the folder of the project's policy, given its workspace.
func ProjectDir(workspace string) string { return sources.ProjectDir(workspace) }

// Workspace returns the top of the project that a request is in.
func (g *Guard) Workspace(request policy.Request) (string, error) {
	return g.sources.Workspace(request)
}

// ProjectPolicy is a project's policy as it is on disk.
type ProjectPolicy struct {
	Workspace string
	Files     map[string][]byte
	Trusted   bool
}

// ProjectPolicy reads the policy of the project that a request is in. It must compile.
func (g *Guard) ProjectPolicy(request policy.Request) (p ProjectPolicy, err error) {
	if p.Workspace, err = g.Workspace(request); err == nil {
		p.Files, p.Trusted, err = g.sources.ReadProject(p.Workspace)
	}
	return p, err
}

// Trust lets exactly this content allow and loosen, on the record.
func (g *Guard) Trust(p ProjectPolicy) error {
	digest := layer.Source(p.Files).Digest()
	if err := g.RecordEvent(audit.EventTrust, p.Workspace+" at "+digest); err != nil {
		return err
	}
	return g.sources.Trust(p.Workspace, digest)
}

// Distrust takes back the trust in a project's policy.
func (g *Guard) Distrust(workspace string) error {
	if err := g.sources.Distrust(workspace); err != nil {
		return err
	}
	return g.RecordEvent(audit.EventTrust, workspace+" revoked")
}
