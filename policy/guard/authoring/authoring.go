// Package authoring serves those who write policy: it compiles a folder or a bundle, and makes the fixtures of its tests.
package authoring

import (
	"context"
	"errors"
	"fmt"
	"maps"

	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/engine"
	"github.com/terminal-to-web/ttw/policy/guard/internal/facts"
	"github.com/terminal-to-web/ttw/policy/internal/layer"
	"github.com/terminal-to-web/ttw/policy/shell"
)

// ErrNoPolicy is wrapped by the error for a folder that holds no policy.
var ErrNoPolicy = errors.New("no policy.yaml and no Rego")

// Library returns the Rego that ttw adds to every layer, with the helpers for tests, by its path in the layer's folder.
func Library() engine.Files { return engine.Files(layer.Library()) }

// Bundle is one layer of policy that compiles.
type Bundle struct {
	Files    engine.Files // as stock OPA takes it
	Revision string
	Warnings []string // name what in it has no effect
	Doubts   []string // name the entries and conditions that cannot match what their author meant
}

// CompileDir compiles a folder of policy.
func CompileDir(dir string) (Bundle, error) {
	files, err := layer.ReadDir(dir)
	if err != nil {
		return Bundle{}, err
	}
	if len(files) == 0 {
		return Bundle{}, fmt.Errorf("%s has %w: `ttw-guard init` writes an example", dir, ErrNoPolicy)
	}
	return bundleOf(layer.Compile(files, dir))
}

// OpenBundle compiles a bundle's archive, which must be signed by key unless that is nil.
func OpenBundle(archive []byte, key *engine.Key) (Bundle, error) {
	return bundleOf(layer.Unpack(archive, key))
}

func bundleOf(compiled *layer.Layer, err error) (Bundle, error) {
	if err != nil {
		return Bundle{}, err
	}
	builtin, err := layer.LoadBuiltin()
	if err != nil {
		return Bundle{}, err
	}
	return Bundle{compiled.Bundle, compiled.Revision, compiled.Idle(builtin, nil, nil), compiled.Doubts}, nil
}

// CheckSettings returns the first thing in the text of a policy.yaml that would not load, or not match as meant.
func CheckSettings(text []byte) error { return layer.CheckSettings(text) }

// BuiltinFixture is what the test helpers need to know beside a layer's own files.
type BuiltinFixture struct {
	Findings   map[string][]engine.Recorded `json:"findings,omitempty"`    // of the built-in rules
	OwnEnforce bool                         `json:"own_enforce,omitempty"` // `enforce: false` is the layer's own data
}

// RecordBuiltin runs the tests of the policy in dir, given with their fixtures, and notes what the built-in rules say to them.
func RecordBuiltin(ctx context.Context, dir string, tests engine.Files) (fixture BuiltinFixture, err error) {
	source, err := layer.ReadDir(dir)
	if err != nil || len(source) == 0 {
		return fixture, err
	}
	compiled, err := layer.Compile(source, dir)
	if err != nil {
		return fixture, err
	}
	builtin, err := layer.LoadBuiltin()
	if err != nil {
		return fixture, err
	}
	files, own := Library(), compiled.Settings
	maps.Copy(files, compiled.Bundle)
	maps.Copy(files, tests)
	fixture.OwnEnforce = compiled.Data["enforce"] == false && own.Enforce == nil
	if fixture.OwnEnforce {
		files["fixtures/builtin/data.json"] = []byte(`{"own_enforce": true}`)
	}
	sites := policy.Sites{Allow: own.Sites.Allow, Deny: own.Sites.Deny, Development: own.Sites.Development, ReadOnly: own.Sites.ReadOnly}
	fixture.Findings, err = builtin.Record(ctx, files, dir, policy.Context{SecretPaths: own.SecretPaths, Sites: sites})
	return fixture, err
}

// FixtureActions gives the actions of a command that a policy's test names, on the made-up machine
// of env, with the facts that need no file to be read.
func FixtureActions(command string, env shell.Env) ([]policy.Action, error) {
	actions, err := shell.Actions(command, env)
	if err != nil {
		return nil, err
	}
	return actions, facts.AddFromWords(command, env, actions)
}
