package planner

import (
	"slices"
	"testing"

	"github.com/terminal-to-web/ttw/internal/config"
	"github.com/terminal-to-web/ttw/internal/home"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/internal/layer"
)

func TestAnUntrustedProjectCannotTakeTheSandboxAway(t *testing.T) {
	builtin, err := layer.LoadBuiltin()
	if err != nil {
		t.Fatal(err)
	}
	loaded := func(source layer.Source) layer.Loaded {
		compiled, err := layer.Compile(source, "policy")
		if err != nil {
			t.Fatal(err)
		}
		return layer.Loaded{Layer: compiled}
	}
	layers := &layer.Stack{
		Builtin: builtin, Context: policy.Context{Home: "/home/user", TTWHome: "/home/user/.ttw"},
		User:    loaded(layer.Source{"policy.yaml": []byte("secret_paths: [~/clients]")}),
		Project: loaded(layer.Source{"a.rego": []byte("package ttw\n\nlimits.hide contains 1\n")}),
	}
	settings := func() (config.Config, bool) { return config.Config{WebSocket: config.WebSocket{Port: 17321}}, false }

	limits, err := New(home.Dir(t.TempDir()), settings, false).soundLimits(t.Context(), layers)
	if err != nil || !slices.Contains(limits.Hide, "~/clients") || !slices.Contains(limits.ClosedPorts, 17321) {
		t.Errorf("want the other layers' limits, got %+v, %v", limits, err)
	}
	if layers.Project.Err == nil || len(layers.Warnings) != 1 {
		t.Errorf("want the project to count as broken, with a warning, got %v and %q", layers.Project.Err, layers.Warnings)
	}
}
