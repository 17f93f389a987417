package undo

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/terminal-to-web/ttw/internal/home"
	"github.com/terminal-to-web/ttw/internal/slowdown"
	"github.com/terminal-to-web/ttw/policy"
)

const (
	// snapshotTimeout counts from the start of the decision, and leaves the hook time to answer.
	snapshotTimeout = 2500 * time.Millisecond * slowdown.Factor
	// A store holds the names and times of a workspace's files, so few stay in memory.
	keptStores   = 8
	keptSessions = 256
	maxPaths     = 1000
)

var errSlow = errors.New("it is taking too long, as the first of a large workspace can; it goes on, so the next call may have one")

// Data is what the built-in bundle knows for snapshots: undo/data.yaml.
type Data struct {
	Generated Generated `json:"generated"`
	Harmless  []string  `json:"harmless"`
}

// Scope is where a call's snapshots may be taken.
type Scope struct {
	Data
	Workspaces []Settings // the call's own first
	Open       []Settings // those that a command may change without naming them
}

// Subject is a call as the guard knows it.
type Subject struct {
	Scope
	Request policy.Request
	Actions []policy.Action
	Text    string // for a person, with secrets masked

	Waits, Wrapped bool // see [Call]
}

func (c Subject) ref() Ref {
	text := c.Request.Command
	if text == "" {
		text = c.Request.Tool
		for _, a := range c.Request.Actions {
			text += "\x00" + a.Path
		}
	}
	return Ref{Session: c.Request.Session, Call: c.Request.Call, Sum: crc32.ChecksumIEEE([]byte(text)) | 1}
}

// Keeper takes the snapshots of one ttw home. It is safe for concurrent use.
type Keeper struct {
	Home   home.Dir
	DryRun bool // it takes none, and expects each to go as the last did

	mu        sync.Mutex
	stores    []keptStore // the last used last
	reporting []string    // the latest sessions that have reported a prompt or the end of a call
}

type keptStore struct {
	root string
	*Store
}

// Begin returns nil once all that the call could change is in a snapshot, and else says why it is not.
func (k *Keeper) Begin(ctx context.Context, began time.Time, c Subject) error {
	ctx, cancel := context.WithDeadlineCause(ctx, began.Add(snapshotTimeout), errSlow)
	defer cancel()
	changes := false
	err := inEach(c, func(w Settings, call Call) error {
		changes = true
		if k.DryRun {
			return New(k.Home, w.Root).Problem()
		}
		call.Ref, call.Agent, call.Waits, call.Wrapped = c.ref(), c.Request.Agent, c.Waits, c.Wrapped
		call.Text = cmp.Or(c.Text, c.Request.Tool+" "+strings.Join(call.Paths, " "))
		call.Reports = k.reports(call.Session)
		return k.store(w.Root).Begin(ctx, w, call)
	})
	// What a running command fetches is no call of its own.
	local := func(a policy.Action) bool { return a.Kind == policy.KindCommand || a.Kind == policy.KindFile }
	if !changes && slices.ContainsFunc(c.Actions, local) {
		k.each(func(s keptStore) { s.moveOn(ctx, c.Request.Session) })
	}
	return err
}

// Start notes that a call really starts now.
func (k *Keeper) Start(ctx context.Context, c Subject) error {
	return k.tell(ctx, c, func(ctx context.Context, _ Settings, s *Store) error { return s.Start(ctx, c.ref()) })
}

// Detach notes that a call's tool has answered, and its command goes on.
func (k *Keeper) Detach(ctx context.Context, c Subject) error {
	return k.tell(ctx, c, func(ctx context.Context, _ Settings, s *Store) error { return s.Detach(ctx, c.ref()) })
}

// Refuse notes that a call will never run.
func (k *Keeper) Refuse(ctx context.Context, c Subject) error {
	return k.tell(ctx, c, func(ctx context.Context, _ Settings, s *Store) error { return s.Refuse(ctx, c.ref()) })
}

// End notes that a call is over, and returns the files that it changed: by their whole path, if they are in another workspace.
func (k *Keeper) End(ctx context.Context, c Subject, ran time.Duration) (changed []string, err error) {
	k.heardFrom(c.Request.Session)
	err = k.tell(ctx, c, func(ctx context.Context, w Settings, s *Store) error {
		paths, err := s.End(ctx, c.ref(), ran)
		for _, path := range paths {
			if w.Root != c.Workspaces[0].Root {
				path = filepath.ToSlash(w.abs(path))
			}
			changed = append(changed, path)
		}
		return err
	})
	return changed, err
}

// tell runs note for each workspace that the call could change.
func (k *Keeper) tell(ctx context.Context, c Subject, note func(context.Context, Settings, *Store) error) error {
	if k.DryRun {
		return nil
	}
	ctx, cancel := context.WithTimeoutCause(ctx, snapshotTimeout, errSlow)
	defer cancel()
	return inEach(c, func(w Settings, _ Call) error { return note(ctx, w, k.store(w.Root)) })
}

func inEach(c Subject, do func(Settings, Call) error) (err error) {
	if len(c.Workspaces) == 0 {
		return nil
	}
	calls := callsIn(c.Scope, c.Actions)
	for _, w := range c.Workspaces {
		if call, changes := calls[w.Root]; changes {
			if failure := do(w, *call); failure != nil && err == nil {
				err = fmt.Errorf("there is no snapshot of %s, so this call cannot be undone: %w", w.Root, failure)
			}
		}
	}
	return err
}

// EndTurn notes that a session's turn is over, and returns once what it left is in a snapshot.
// root is its workspace, if that is known: this process may not have seen its calls.
func (k *Keeper) EndTurn(ctx context.Context, session, root string) {
	if k.DryRun {
		return
	}
	if root != "" {
		k.store(root)
	}
	ctx, cancel := context.WithTimeout(ctx, snapshotTimeout)
	defer cancel()
	k.each(func(s keptStore) { s.endTurn(ctx, session, s.root == root) })
}

// Prompted notes that a turn begins, and returns what the person has taken back since the last.
func (k *Keeper) Prompted(ctx context.Context, session, root string) []string {
	if k.DryRun {
		return nil
	}
	k.heardFrom(session)
	k.EndTurn(ctx, session, root)
	return TakeNotes(k.Home, session)
}

func (k *Keeper) reports(session string) bool {
	k.mu.Lock()
	defer k.mu.Unlock()
	return slices.Contains(k.reporting, session)
}

func (k *Keeper) heardFrom(session string) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if !slices.Contains(k.reporting, session) {
		k.reporting = append(k.reporting[max(0, len(k.reporting)-keptSessions):], session)
	}
}

func (k *Keeper) each(do func(keptStore)) {
	k.mu.Lock()
	stores := slices.Clone(k.stores)
	k.mu.Unlock()
	for _, s := range stores {
		do(s)
	}
}

func (k *Keeper) store(root string) *Store {
	k.mu.Lock()
	defer k.mu.Unlock()
	s := keptStore{root, New(k.Home, root)}
	s.watches = true
	if i := slices.IndexFunc(k.stores, func(s keptStore) bool { return s.root == root }); i >= 0 {
		s = k.stores[i]
		k.stores = slices.Delete(k.stores, i, i+1)
	} else if len(k.stores) == keptStores {
		k.stores = slices.Delete(k.stores, 0, 1)
	}
	k.stores = append(k.stores, s)
	return s.Store
}

// Holding returns the innermost of the workspaces that a path is in.
func Holding(workspaces []Settings, path string) (found Settings, ok bool) {
	for _, w := range workspaces {
		if _, in := w.Relative(path); in && len(w.Root) > len(found.Root) {
			found, ok = w, true
		}
	}
	return found, ok
}

// callsIn describes the call to each workspace that it could change, by root.
func callsIn(scope Scope, actions []policy.Action) map[string]*Call {
	calls, workspaces := map[string]*Call{}, scope.Workspaces
	in := func(w Settings) *Call {
		calls[w.Root] = cmp.Or(calls[w.Root], &Call{Only: true})
		return calls[w.Root]
	}
	writes := func(a policy.Action) bool { return a.Op == policy.OpWrite || a.Op == policy.OpDelete }
	changesAny := slices.ContainsFunc(actions, func(a policy.Action) bool {
		return a.Kind == policy.KindCommand && !hasOnly(a, scope.Harmless) || a.Server != "" || writes(a) && len(a.Unknown) > 0
	})
	if changesAny {
		for _, w := range append(slices.Clip(scope.Open), workspaces[0]) {
			in(w).Only = false
		}
	}
	for _, a := range actions {
		for _, place := range []string{a.Dir, a.Path} {
			if w, ok := Holding(workspaces, place); ok && changesAny { // a script may change a worktree that it is only given
				in(w).Only = false
			}
		}
		if !writes(a) {
			continue
		}
		if w, ok := Holding(workspaces, a.Path); ok {
			path, _ := w.Relative(a.Path)
			call := in(w)
			if path == "." || len(call.Paths) == maxPaths {
				call.Only = false
			} else if !slices.Contains(call.Paths, path) {
				call.Paths = append(call.Paths, path)
			}
			if a.Op == policy.OpWrite && len(call.writes) < maxPaths {
				call.writes = append(call.writes, path)
			}
		}
		for _, w := range workspaces {
			if _, under := (Settings{Root: a.Path}).Relative(w.Root); under && a.IsDir {
				in(w).Only = false
			}
		}
	}
	return calls
}

// hasOnly reports whether all is known of a command, and its effects are among these.
func hasOnly(a policy.Action, effects []string) bool {
	return len(a.Effects) > 0 && len(a.Unknown) == 0 && a.Code == "" &&
		!slices.ContainsFunc(a.Effects, func(effect string) bool { return !slices.Contains(effects, effect) })
}
