package guard

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/terminal-to-web/ttw/internal/pathname"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/internal/layer"
	"github.com/terminal-to-web/ttw/policy/secrets"
)

// keptWorkspaces is how many workspaces have their secrets in memory. Another's are gathered anew.
const keptWorkspaces = 32

// knownSecrets returns the secrets of a request's workspace.
func (g *Guard) knownSecrets(request policy.Request, layers *layer.Stack) *secrets.Known {
	root := request.Cwd
	if len(layers.Base.Workspaces) > 0 {
		root = layers.Base.Workspaces[0]
	}
	known := &secrets.Known{}
	if !g.options.storesNothing() {
		known.Store = g.home.Path("state", "secrets", fmt.Sprintf("%.12x.json", sha256.Sum256([]byte(root))))
	}
	if earlier, ok, _ := g.secrets.PeekOrAdd(root, known); ok {
		g.secrets.Get(root) // it is in use
		return earlier
	}
	return known
}

// gather looks for the secrets that a call could print.
func (g *Guard) gather(request policy.Request, layers *layer.Stack, actions []policy.Action) *secrets.Values {
	return g.knownSecrets(request, layers).Gather(secretPlaces(request, layers, actions))
}

func secretPlaces(request policy.Request, layers *layer.Stack, actions []policy.Action) secrets.Places {
	places := secrets.Places{Workspaces: layers.Context.Workspaces, Dir: request.Cwd, Env: map[string]string{}}
	maps.Copy(places.Env, request.Env)
	places.Env["HOME"] = layers.Base.Home
	for _, a := range actions {
		if a.Kind == policy.KindFile && a.Exists && !a.IsDir && a.Op != policy.OpList {
			places.Named = append(places.Named, a.Path)
		}
	}
	// Any layer may add to what is masked, trusted or not.
	for _, l := range []layer.Loaded{layers.Org, layers.User, layers.Project} {
		if l.Layer == nil {
			continue
		}
		for _, glob := range l.Settings.SecretPaths {
			places.Globs = append(places.Globs, filepath.ToSlash(pathname.Expand(layers.Base.Home, layer.Anchor(glob))))
		}
	}
	return places
}

// gatherSecrets notes the values that a call could print, before it can move or change their files.
func (g *Guard) gatherSecrets(call *openCall) {
	if slices.ContainsFunc(call.actions, mayChangeFiles) {
		g.gather(call.request, call.layers, call.actions)
	}
}

func mayChangeFiles(a policy.Action) bool {
	if a.Kind == policy.KindFile {
		return a.Op == policy.OpWrite || a.Op == policy.OpDelete
	}
	return a.Unknown != nil || !slices.Equal(a.Effects, []string{"read-only"})
}

// mask returns a call's output with the known secrets masked, and the masks that stand for them.
// It looks for secrets again, as the call may have made some.
func (g *Guard) mask(call *openCall, outcome policy.Outcome) (output, masks []string) {
	if len(outcome.Output) == 0 {
		return nil, nil
	}
	request := call.request
	request.Env = outcome.Request.Env // at the end of a call it may have all the variables
	known, places := g.knownSecrets(request, call.layers), secretPlaces(request, call.layers, call.actions)
	places.Command = request.Command // only now, as no verdict should wait for a search of commits
	known.Gather(places)
	values := known.LearnFrom(strings.Join(outcome.Output, "\n"))
	for _, text := range outcome.Output {
		masked := values.Text(text)
		output, masks = append(output, masked), append(masks, secrets.NewMasks(text, masked)...)
		if request.Command != "" { // the wrapper has masked it already
			masks = append(masks, slices.DeleteFunc(secrets.Masks(text), func(mask string) bool { return !values.Uses(mask) })...)
		}
	}
	return output, masks
}
