package guard

import (
	"context"
	"fmt"
	"time"

	"github.com/terminal-to-web/ttw/internal/unblock"
	"github.com/terminal-to-web/ttw/internal/version"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/audit"
	"github.com/terminal-to-web/ttw/policy/internal/layer"
)

// Status describes the policy that a request would fall under, and all that is wrong with it.
func (g *Guard) Status(ctx context.Context, request policy.Request) policy.Status {
	status := policy.Status{Version: version.Version, PausedUntil: unblock.PausedUntil(g.home), Problems: []string{}}
	s, err := g.sources.Load(ctx, request)
	if err != nil {
		status.Problems = append(status.Problems, fmt.Sprintf("every call is denied: %v", err))
	}
	if err := g.recorder.Audit((*audit.Log).Problem); err != nil {
		status.Problems = append(status.Problems, err.Error())
	}
	if s == nil {
		return status
	}
	status.Mode, status.Preset, status.Problems = s.Mode, s.Context.Preset, append(status.Problems, s.Warnings...)
	if err := g.snapshotProblem(s); err != nil {
		status.Problems = append(status.Problems, err.Error())
	}
	status.Notices = g.snapshotRisks(s)
	status.Problems = append(status.Problems, g.planner.Check(ctx, s)...)
	status.Layers = []policy.LayerStatus{{Name: Builtin, Revision: s.Builtin.Revision, Trusted: true}}
	for _, name := range []string{Org, User, Project} {
		if l := s.Whole().Named(name); l.Layer != nil {
			status.Layers = append(status.Layers, policy.LayerStatus{Name: name, Revision: l.Revision, Source: l.From, Trusted: l.Trusted, Trial: l.AuditOnly()})
			status.Notices = append(status.Notices, l.Lapsing(time.Now())...)
		}
	}
	return status
}

// Export returns a layer that is in force as the files of a stock OPA bundle, with its revision.
func (g *Guard) Export(ctx context.Context, request policy.Request, name string) (files map[string][]byte, revision string, err error) {
	s, err := g.sources.Load(ctx, request)
	if s == nil {
		return nil, "", err
	}
	if name == Builtin {
		files, err = layer.BuiltinFiles()
		return files, s.Builtin.Revision, err
	}
	l := s.Whole().Named(name)
	if l != nil && l.Err != nil {
		return nil, "", l.Err
	} else if l == nil || l.Layer == nil {
		return nil, "", fmt.Errorf("there is no %s layer here: `ttw-guard status` lists the layers", name)
	}
	return l.Bundle, l.Revision, nil
}
