package sources

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/terminal-to-web/ttw/internal/nearest"
	"github.com/terminal-to-web/ttw/internal/pathname"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/internal/layer"
)

// Load checks a request, and gathers the layers that it falls under. With an
// error it still returns what it could gather, if anything, for the status.
func (l *Loader) Load(ctx context.Context, request policy.Request) (*layer.Stack, error) {
	if !filepath.IsAbs(request.Cwd) {
		return nil, fmt.Errorf("the request's folder %q is not an absolute path", request.Cwd)
	}
	if request.Preset != "" && !slices.Contains(layer.Presets, request.Preset) {
		return nil, nearest.Unknown("preset", request.Preset, layer.Presets)
	}
	mode, err := policy.ParseMode(cmp.Or(string(request.Mode), request.Env["TTW_PERMISSION_MODE"]))
	if err != nil {
		return nil, err
	}
	base, err := l.baseContext(request)
	if err != nil {
		return nil, err
	}
	s, err := l.Stack(ctx, base, mode)
	if s != nil {
		s.GitStore = gitStore(base)
	}
	return s, err
}

// Stack is [Loader.Load] for a call whose own part of the context is already known.
func (l *Loader) Stack(ctx context.Context, base policy.Context, mode policy.Mode) (*layer.Stack, error) {
	config, grants := l.loadConfig(), l.loadGrants()
	org, user, project := l.orgLayer(ctx, config.Org), l.loadUser(), source{}
	if len(base.Workspaces) > 0 && ProjectDir(base.Workspaces[0]) != filepath.Join(base.TTWHome, "policy") {
		project = l.loadProject(base.Workspaces[0])
	}
	builtin, err := layer.LoadBuiltin()
	if err != nil {
		return nil, err
	}
	if err := l.useDraft(base, map[string]*source{layer.Org: &org, layer.User: &user, layer.Project: &project}); err != nil {
		return nil, err
	}
	s := &layer.Stack{
		Builtin: builtin, Org: org.loaded(), User: user.loaded(), Project: project.loaded(),
		Mode: cmp.Or(mode, policy.Mode(config.PermissionMode)), Base: base, Context: base, Undo: config.Undo,
	}

	s.Context.TTWLinks = slices.Concat(config.links, user.links)
	s.Context.Preset = cmp.Or(base.Preset, config.Preset)
	s.Context.Sites = policy.Sites{Read: grants.Read, Act: grants.Act, Development: grants.Development, ReadOnly: grants.ReadOnly}
	whole := *s
	for _, l := range []*layer.Loaded{&s.Org, &s.User, &s.Project} {
		if l.AuditOnly() || l.AuditsRules() {
			s.Trial, whole.EnforceAudited = &whole, true
		}
		if l.AuditOnly() {
			*l = layer.Loaded{}
		}
	}
	addSettings(s)
	if s.Trial != nil {
		addSettings(s.Trial)
	}

	s.Warnings = slices.DeleteFunc([]string{
		config.warning, config.ignored, grants.warning, org.warning, user.warning, user.misplaced, project.warning, project.misplaced,
	}, func(warning string) bool { return warning == "" })
	if l.options.Draft != "" && l.options.DraftLayer == layer.Org { // once it is published, its users could do nothing about these
		s.Warnings = slices.Concat(s.Warnings, org.Idle(builtin, nil, nil), org.Doubts)
	}
	if user.Layer != nil {
		s.Warnings = slices.Concat(s.Warnings, user.Idle(builtin, org.Layer, project.Layer), user.Doubts)
	}
	if project.Layer != nil {
		s.Warnings = slices.Concat(s.Warnings, project.Idle(builtin, org.Layer, nil), project.Doubts)
	}
	if project.err != nil {
		s.Warnings = append(s.Warnings, layer.BrokenProject(project.err))
	}
	return s, cmp.Or(config.err, org.err, user.err)
}

// useDraft puts the draft, if there is one, in the place of the layer that it stands in for.
func (l *Loader) useDraft(base policy.Context, layers map[string]*source) error {
	if l.options.Draft == "" {
		return nil
	}
	compiled, err := l.draft()
	if err != nil {
		return err
	}
	name := l.options.DraftLayer
	if dir, err := filepath.Abs(l.options.Draft); name == "" && err == nil && len(base.Workspaces) > 0 &&
		realPath(dir) == realPath(ProjectDir(base.Workspaces[0])) {
		name = layer.Project
	}
	replaced := layers[cmp.Or(name, layer.User)]
	if replaced == nil {
		return fmt.Errorf("a draft can stand in for the org, user or project layer, not %q", name)
	}
	*replaced = source{Layer: compiled, from: l.options.Draft, trusted: true}
	return nil
}

// addSettings completes a stack's contexts from its layers.
func addSettings(s *layer.Stack) {
	s.Context = withLayers(s.Context, s.Project, s.User, s.Org)
	s.Context.Snapshot = takesSnapshots(s.Undo.Enabled, s.Context)
	if base := s.Base; s.Org.Layer != nil {
		base.Preset = ""
		s.OrgContext = withLayers(base, s.Org)
		// A limit of the sandbox that the org has set is the whole of it.
		if len(s.Org.Settings.WritePaths) > 0 {
			s.Context.WritePaths = s.OrgContext.WritePaths
		}
		if len(s.Org.Settings.Sites.Fetch) > 0 {
			s.Context.Sites.Fetch = s.OrgContext.Sites.Fetch
		}
	}
}

// takesSnapshots reports whether undo is on: under every preset, unless the config says otherwise.
func takesSnapshots(enabled *bool, c policy.Context) bool {
	return len(c.Workspaces) > 0 && (enabled == nil || *enabled)
}

// withLayers adds the settings of the layers that are trusted.
func withLayers(c policy.Context, layers ...layer.Loaded) policy.Context {
	for _, l := range layers {
		if l.Trusted && l.Layer != nil {
			c = extend(c, l.Settings)
		}
		if l.Layer != nil { // it only tightens, so it needs no trust
			c.Private = withPrivate(c, l.Settings.Private)
		}
	}
	c.Preset = cmp.Or(c.Preset, layer.Presets[0])
	for _, l := range layers {
		if l.Trusted && l.Layer != nil && l.Settings.MaxPreset != "" {
			c.Preset = layer.Presets[min(slices.Index(layer.Presets, c.Preset), slices.Index(layer.Presets, l.Settings.MaxPreset))]
		}
	}
	return c
}

// extend adds a layer's settings to a context. The first preset stays.
func extend(c policy.Context, settings layer.Settings) policy.Context {
	c.Preset = cmp.Or(c.Preset, settings.Preset)
	c.ReadPaths = slices.Concat(c.ReadPaths, resolve(c, settings.ReadPaths))
	c.WritePaths = slices.Concat(c.WritePaths, resolve(c, settings.WritePaths))
	c.SecretPaths = slices.Concat(c.SecretPaths, settings.SecretPaths)
	// Actions name files with links resolved, so a listed path that leads through one counts by both names.
	for _, path := range settings.SecretPaths {
		if strings.HasPrefix(path, "~/") || filepath.IsAbs(path) {
			c.SecretPaths = append(c.SecretPaths, resolve(c, []string{path})...)
		}
	}
	more := slices.DeleteFunc(resolve(c, settings.Workspaces), func(path string) bool { return pathname.Within(c.Home, path) })
	c.Workspaces = slices.Concat(c.Workspaces, more)
	c.Requests.Allow = slices.Concat(c.Requests.Allow, settings.Requests.Allow)
	c.Sites.Allow = slices.Concat(c.Sites.Allow, settings.Sites.Allow)
	c.Sites.ReadOnly = slices.Concat(c.Sites.ReadOnly, settings.Sites.ReadOnly)
	c.Sites.Fetch = slices.Concat(c.Sites.Fetch, settings.Sites.Fetch)
	c.Sites.Deny = slices.Concat(c.Sites.Deny, settings.Sites.Deny)
	c.Sites.Development = slices.Concat(c.Sites.Development, settings.Sites.Development)
	return c
}

func withPrivate(c policy.Context, more layer.Private) *policy.Private {
	if len(more.Sites)+len(more.Paths)+len(more.Tools) == 0 {
		return c.Private
	}
	all := *cmp.Or(c.Private, &policy.Private{})
	all.Sites, all.Tools = slices.Concat(all.Sites, more.Sites), slices.Concat(all.Tools, more.Tools)
	all.Paths = slices.Concat(all.Paths, more.Paths)
	return &all
}

// resolve makes paths absolute. A relative one starts at the project, and is dropped outside any.
func resolve(c policy.Context, paths []string) []string {
	var absolute []string
	for _, path := range paths {
		if pathname.IsRelative(path) && len(c.Workspaces) > 0 {
			path = filepath.Join(c.Workspaces[0], path)
		}
		absolute = append(absolute, pathname.Expand(c.Home, path))
	}
	return folders(absolute)
}
