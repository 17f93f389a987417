package tools

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/terminal-to-web/ttw/internal/nearest"
	"github.com/terminal-to-web/ttw/policy"
)

const namePrefix = "browser_"

// set says when a tool is offered.
type set int

const (
	always     set = iota
	legacyOnly     // V2 has another tool of this name
	v2Only
)

// tool is the one declaration of a tool.
type tool struct {
	name        string // without the prefix
	set         set
	kind        Kind
	description string
	params      []param
	plan        planner
}

// planner resolves a call's target and says what the call would do. Its context
// has no permit, so it can neither read nor change the page.
type planner func(ctx context.Context, c *call, args json.RawMessage) (step, error)

// step is a call that is ready for the guard.
type step struct {
	actions []policy.Action
	run     func(ctx context.Context) (report, error)
}

// planned makes a planner of one that takes its arguments as a struct.
func planned[A any](plan func(context.Context, *call, A) (step, error)) planner {
	return func(ctx context.Context, c *call, raw json.RawMessage) (step, error) {
		var args A
		if err := json.Unmarshal(raw, &args); err != nil {
			return step{}, err
		}
		return plan(ctx, c, args)
	}
}

type noArgs struct{}

var allTools = sync.OnceValue(func() []tool {
	return slices.Concat(navigationTools(), readingTools(), inputTools(), waitTools(), formTools(), pictureTools(), debugTools(), developTools(), tabTools(),
		[]tool{batchTool(), exportTool()})
})

func (t tool) offered(v2 bool) bool { return t.set == always || (t.set == v2Only) == v2 }

// List returns the legacy tools, or with v2 all of them.
func List(v2 bool) []Declaration {
	var declarations []Declaration
	for _, t := range allTools() {
		if t.offered(v2) {
			schema, _ := json.Marshal(object("", t.params...).schema()) // plain maps cannot fail
			declarations = append(declarations, Declaration{namePrefix + t.name, t.description, schema, t.kind})
		}
	}
	return declarations
}

// lookUp finds a tool by its name, with or without the prefix.
func lookUp(name string, v2 bool) (tool, error) {
	var names []string
	hidden := false
	for _, t := range allTools() {
		named := t.name == strings.TrimPrefix(name, namePrefix)
		if t.offered(v2) {
			if named {
				return t, nil
			}
			names = append(names, namePrefix+t.name)
		}
		hidden = hidden || named
	}
	if hidden {
		return tool{}, fmt.Errorf("%s is a V2 tool, and those are off. The user can turn them on with "+
			"`runner experiments enable experimental_browser_tools_v2`; the extension must be up to date too", name)
	}
	return tool{}, nearest.Unknown("tool", name, names)
}
