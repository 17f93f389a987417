package guard

import (
	"context"
	"fmt"

	"github.com/terminal-to-web/ttw/internal/layer"
	"github.com/terminal-to-web/ttw/internal/passes"
	"github.com/terminal-to-web/ttw/internal/version"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/audit"
)

// Status describes the policy that a request would fall under, and all that is wrong with it.
func (g *Guard) Status(ctx context.Context, request policy.Request) policy.Status {
	status := policy.Status{Version: version.Version, PausedUntil: passes.PausedUntil(g.home), Problems: []string{}}
	s, err := g.stackFor(ctx, request)
	if err != nil {
		status.Problems = append(status.Problems, fmt.Sprintf("every call is denied: %v", err))
	}
	if err := g.Audit((*audit.Log).Problem); err != nil {
		status.Problems = append(status.Problems, err.Error())
	}
	if s == nil {
		return status
	}
	status.Mode, status.Preset, status.Problems = s.mode, s.context.Preset, append(status.Problems, s.warnings...)
	status.Layers = []policy.LayerStatus{{Name: Builtin, Revision: s.builtin.Revision, Trusted: true}}
	add := func(name string, l source, from string) {
		if l.Layer != nil {
			status.Layers = append(status.Layers, policy.LayerStatus{Name: name, Revision: l.Revision, Source: from, Trusted: l.trusted})
		}
	}
	add(Org, s.org, shownURL(g.loadConfig().Org.URL))
	add(User, s.user, g.home.Path("policy"))
	if len(s.base.Workspaces) > 0 {
		add(Project, s.project, ProjectDir(s.base.Workspaces[0]))
	}
	return status
}

// Export returns a layer that is in force as the files of a stock OPA bundle, with its revision.
func (g *Guard) Export(ctx context.Context, request policy.Request, name string) (files map[string][]byte, revision string, err error) {
	s, err := g.stackFor(ctx, request)
	if s == nil {
		return nil, "", err
	}
	if name == Builtin {
		files, err = layer.BuiltinFiles()
		return files, s.builtin.Revision, err
	}
	l := map[string]source{Org: s.org, User: s.user, Project: s.project}[name]
	if l.err != nil {
		return nil, "", l.err
	} else if l.Layer == nil {
		return nil, "", fmt.Errorf("there is no %s layer here: `ttw-guard status` lists the layers", name)
	}
	return l.Bundle, l.Revision, nil
}
