package planner

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/terminal-to-web/ttw/internal/pathname"
	"github.com/terminal-to-web/ttw/internal/slowdown"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/engine"
	"github.com/terminal-to-web/ttw/policy/internal/layer"
	"github.com/terminal-to-web/ttw/policy/sandbox"
	"github.com/terminal-to-web/ttw/policy/shell"
)

const (
	keptLimits      = 16
	evaluationLimit = time.Second * slowdown.Factor

	regoLimits = "data.ttw.limits"
	yamlLimits = "data.ttw.policy_yaml_limits"
)

// untrustedError comes with the other layers' limits, which still hold: a repository must not be able to take the sandbox away.
type untrustedError struct{ error }

// Limits joins the layers' limits. What may be changed or reached is the built-in layer's to say, from a
// context that only trusted layers add to. Any layer can hide or protect more paths, and close more ports.
func (p *Planner) Limits(ctx context.Context, layers *layer.Stack) (sandbox.Limits, error) {
	c, port := layers.Context, p.config().WebSocket.Port
	c.Agent, c.Subagent, c.Git = "", "", nil // one plan serves all of a process's calls
	if layers.Org.Layer != nil && len(layers.Org.Settings.WritePaths) > 0 {
		c.Workspaces = layers.OrgContext.Workspaces
	}
	names, parts := []string{}, []any{c, port, layers.GitStore}
	for _, name := range []string{layer.Org, layer.User, layer.Project} {
		if l := layers.Named(name); l.Layer != nil {
			names, parts = append(names, name), append(parts, l.Digest, l.Trusted)
		}
	}
	key, _ := json.Marshal(parts) // only strings and numbers
	if limits, ok := p.limits.Get(string(key)); ok {
		return limits, nil
	}

	ctx, cancel := context.WithTimeout(ctx, evaluationLimit)
	defer cancel()
	var limits sandbox.Limits
	input := engine.NewContext(c)
	if err := layers.Builtin.Limits(ctx, regoLimits, input, &limits); err != nil {
		return limits, fmt.Errorf("the built-in limits failed: %w", err)
	}
	limits.ClosedPorts = union(limits.ClosedPorts, port)
	grant(&limits, layers, c)
	openGitStore(&limits, layers)
	for _, name := range names {
		if err := tighten(ctx, &limits, layers.Named(name).Layer, input); err != nil {
			err = fmt.Errorf("the limits of the %s policy failed: %w", name, err)
			if name == layer.Project && !layers.Project.Trusted {
				err = untrustedError{err}
			}
			return limits, err
		}
	}
	p.limits.Add(string(key), limits)
	return limits, nil
}

// openGitStore gives a repository that lies outside the workspace the limits of the workspace's own .git.
func openGitStore(limits *sandbox.Limits, layers *layer.Stack) {
	if layers.GitStore == "" {
		return
	}
	limits.Write = append(limits.Write, layers.GitStore)
	for _, paths := range []*[]string{&limits.Protect, &limits.ProtectExisting} {
		for _, path := range *paths {
			if rest, ok := strings.CutPrefix(path, layers.Base.Workspaces[0]+"/.git/"); ok {
				*paths = append(*paths, layers.GitStore+"/"+rest)
			}
		}
	}
}

// grant adds the sockets and devices of the trusted layers, and the write paths that are to be made.
// An org that sets any limit of the sandbox alone grants sockets and devices, as one of those can lead out of it.
func grant(limits *sandbox.Limits, layers *layer.Stack, c policy.Context) {
	if org := layers.Org.Layer; org != nil {
		if len(org.Settings.WritePaths) > 0 {
			limits.OrgKeys = append(limits.OrgKeys, "write_paths")
		}
		if len(org.Settings.Sites.Fetch) > 0 {
			limits.OrgKeys = append(limits.OrgKeys, "sites.fetch")
		}
		if len(limits.OrgKeys)+len(org.Settings.Sockets)+len(org.Settings.Devices) > 0 {
			limits.OrgKeys = append(limits.OrgKeys, "sockets", "devices")
		}
	}
	for _, name := range []string{layer.Org, layer.User, layer.Project} {
		l := layers.Named(name)
		if l.Layer == nil || !l.Trusted {
			continue
		}
		for _, path := range l.Settings.WritePaths {
			if folder := shell.RealPath(absolute(c, path), nil); strings.HasSuffix(path, "/") && slices.Contains(limits.Write, folder) {
				limits.Make = append(limits.Make, folder)
			}
		}
		if name != layer.Org && slices.Contains(limits.OrgKeys, "sockets") {
			continue
		}
		for _, path := range l.Settings.Sockets {
			limits.Sockets = append(limits.Sockets, resolveSocket(c, limits.Write, path))
		}
		for _, path := range l.Settings.Devices {
			limits.Devices = append(limits.Devices, filepath.Clean(path))
		}
	}
}

// resolveSocket follows the links in a socket's path, but not one that a command can have made.
func resolveSocket(c policy.Context, writable []string, path string) string {
	path = absolute(c, path)
	for _, folder := range writable {
		if strings.HasPrefix(path, folder+"/") {
			return path
		}
	}
	return shell.RealPath(path, nil)
}

// absolute starts a relative path at the project. Outside any, it gives one that matches nothing.
func absolute(c policy.Context, path string) string {
	switch {
	case !pathname.IsRelative(path):
		return filepath.Clean(pathname.Expand(c.Home, path))
	case len(c.Workspaces) > 0:
		return filepath.Join(c.Workspaces[0], path)
	}
	return os.DevNull
}

// Advice says, once in a session, why one that has no workspace cannot write.
func (p *Planner) Advice(request policy.Request, layers *layer.Stack) []string {
	session, wrapped := p.session(request)
	if !wrapped || layers.Context.Preset != preset || len(layers.Context.Workspaces) > 0 {
		return nil
	}
	told, _ := os.ReadFile(session.Path("advised"))
	if string(told) == request.Session+"\n" {
		return nil
	}
	_ = os.WriteFile(session.Path("advised"), []byte(request.Session+"\n"), 0o600) // else it is said again
	return []string{sandbox.NoWorkspace}
}

// tighten adds what a layer's policy.yaml and Rego hide, protect, close and mask.
func tighten(ctx context.Context, limits *sandbox.Limits, l *layer.Layer, input engine.Context) error {
	for _, document := range []string{yamlLimits, regoLimits} {
		var more sandbox.Limits
		if err := l.Limits(ctx, document, input, &more); err != nil {
			return err
		}
		limits.Protect, limits.Hide = append(limits.Protect, more.Protect...), append(limits.Hide, more.Hide...)
		limits.ClosedPorts, limits.Mask.Globs = union(limits.ClosedPorts, more.ClosedPorts...), append(limits.Mask.Globs, more.Mask.Globs...)
	}
	return nil
}

func union(ports []int, more ...int) []int {
	return slices.Compact(slices.Sorted(slices.Values(append(ports, more...))))
}
