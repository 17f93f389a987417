// Package facts is the second step of a decision: it works out what a call
// would do. All that is read from the disk about the call is read here.
package facts

import (
	"fmt"
	"io/fs"
	"maps"
	"slices"

	"github.com/terminal-to-web/ttw/internal/disk"
	"github.com/terminal-to-web/ttw/internal/nearest"
	"github.com/terminal-to-web/ttw/internal/textfile"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/argv"
	"github.com/terminal-to-web/ttw/policy/engine"
	"github.com/terminal-to-web/ttw/policy/guard/internal/git"
	"github.com/terminal-to-web/ttw/policy/guard/internal/history"
	"github.com/terminal-to-web/ttw/policy/internal/layer"
	"github.com/terminal-to-web/ttw/policy/secrets"
	"github.com/terminal-to-web/ttw/policy/shell"
)

const (
	maxActions  = 10_000
	maxSettings = 4 << 20 // bytes of a file such as a kubeconfig
)

// Facts is what a call would do.
type Facts struct {
	Actions []policy.Action
	// ForOrg is the same call read without the local layers' grammars, which
	// could hide a program from an org rule. It is nil when there are none.
	ForOrg []policy.Action
	Git    *policy.Git // of the folder where the call starts

	History *policy.History // nil when the session has read nothing
	Flows   Flows

	// Trial is the same call as the layers in audit mode would have it read, with their grammars and paths.
	Trial *Facts
}

// call is a request whose actions are known, on their way through the finders.
type call struct {
	request policy.Request
	layers  *layer.Stack
	known   *knowledge
	env     shell.Env
	cwd     string // with links resolved
	actions []policy.Action
	git     *policy.Git
	session Session
	flows   Flows
	values  *secrets.Values // nil until they are needed

	// What has been read. The first two are nil where the disk is not to be looked at.
	repos   map[string]*git.Repo // by folder
	texts   map[string][]byte    // by path
	chains  map[int]int
	leaders map[int]bool
}

// finders each add one kind of fact to a call's actions, and read only what those actions need.
var finders = []func(*call){
	findMasks, limitText, findDeepEntries, findDoomed, findHooks, findTracked, findEnvironments, findHosts, findBranch, findUnsaved,
	findSent, findPrintedSecrets,
}

// inOrder yields the actions in the order in which they would take place. Those
// found inside a script or task are listed last, and take place where the name is called.
func (c *call) inOrder(yield func(*policy.Action) bool) {
	behind := map[policy.Position][]*policy.Action{}
	for i := range c.actions {
		if a := &c.actions[i]; a.Source != nil && a.Position != nil {
			behind[*a.Position] = append(behind[*a.Position], a)
		}
	}
	var order []*policy.Action
	for i := range c.actions {
		if a := &c.actions[i]; a.Source == nil || a.Position == nil {
			order = append(order, a)
			if a.Position != nil && !a.Wraps {
				order = append(order, behind[*a.Position]...)
				delete(behind, *a.Position)
			}
		} else if behind[*a.Position] != nil {
			order = append(order, a)
		}
	}
	slices.Values(order)(yield)
}

// read reads a program's settings.
func (c *call) read(path string) (text []byte, err error) {
	if c.texts == nil {
		return nil, fs.ErrNotExist
	} else if text, ok := c.texts[path]; ok {
		return text, nil
	}
	if text, err = disk.ReadPlain(path, maxSettings); err == nil {
		if text, err = textfile.Decode(text); err == nil {
			c.texts[path] = text
		}
	}
	return text, err
}

// AddFromWords adds to a command's actions the facts that its words alone give. It reads no file.
func AddFromWords(command string, env shell.Env, actions []policy.Action) error {
	known, err := loadKnowledge()
	if err == nil {
		c := &call{request: policy.Request{Command: command}, known: known, env: env, actions: actions, session: Session{History: history.None()}}
		findEnvironments(c)
		findHosts(c)
		findSent(c)
	}
	return err
}

func markUnknown(a *policy.Action, what string) {
	if !slices.Contains(a.Unknown, what) {
		a.Unknown = append(slices.Clip(a.Unknown), what)
	}
}

// Find works out the facts of a request, with the grammars of the layers that it falls under.
func Find(request policy.Request, s *layer.Stack) (Facts, error) {
	return FindIn(Session{History: history.None()}, request, s)
}

// FindIn is [Find] for a call that follows others in its session.
func FindIn(session Session, request policy.Request, s *layer.Stack) (Facts, error) {
	found, err := findForLayers(session, request, s)
	if err != nil || s.Trial == nil {
		return found, err
	}
	// A layer in audit mode changes no verdict, even by failing.
	if trial, err := findForLayers(session, request, s.Trial); err == nil {
		found.Trial = &trial
	}
	return found, nil
}

func findForLayers(session Session, request policy.Request, s *layer.Stack) (f Facts, err error) {
	if len(request.Actions) > maxActions {
		return Facts{}, fmt.Errorf("the call has more than %d actions: make it in smaller parts", maxActions)
	}
	// The first grammar for a name wins, so a local one can only add a program.
	shared := s.Builtin.Grammars
	if s.Org.Layer != nil && s.Org.Grammars != nil {
		shared = s.Org.Grammars.Then(shared)
	}
	all := shared
	for _, l := range []layer.Loaded{s.User, s.Project} {
		if l.Trusted && l.Layer != nil && l.Grammars != nil {
			all = all.Then(l.Grammars)
		}
	}
	if f, err = find(session, request, s, all); err == nil && s.Org.Layer != nil && all != shared {
		var forOrg Facts
		forOrg, err = find(session, request, s, shared)
		f.ForOrg = forOrg.Actions
	}
	return f, err
}

func find(session Session, request policy.Request, s *layer.Stack, grammars *argv.Grammars) (Facts, error) {
	known, err := loadKnowledge()
	if err != nil {
		return Facts{}, err
	}
	var actions []policy.Action
	env := shell.Env{Dir: request.Cwd, Vars: map[string]string{"HOME": s.Base.Home}, Grammars: grammars}
	env.Mentions, env.Tasks, env.Readable = mentions(s), s.Builtin.Tasks, readable(s)
	maps.Copy(env.Vars, policy.Environ(func(name string) string { return request.Env[name] }))
	if request.Command != "" {
		if actions, err = commandActions(request, env); err != nil {
			return Facts{}, err
		}
	}
	for _, action := range request.Actions {
		if !slices.Contains(engine.Kinds, string(action.Kind)) {
			return Facts{}, nearest.Unknown("kind of action", string(action.Kind), engine.Kinds)
		}
		actions = append(actions, shell.Resolve(action, env)...)
	}
	cwd := request.Cwd
	if !slices.Contains(s.Base.Workspaces, cwd) { // which have their links resolved
		cwd = shell.RealPath(cwd, nil)
	}
	c := &call{
		request: request, layers: s, known: known, env: env, cwd: cwd, actions: actions, session: session,
		repos: map[string]*git.Repo{}, texts: map[string][]byte{},
	}
	for _, finder := range finders {
		finder(c)
	}
	read, err := c.findHistory()
	found := Facts{Actions: c.actions, Git: c.git, Flows: c.flows}
	if len(read.Sites)+len(read.Private) > 0 {
		found.History = &read
	}
	return found, err
}
