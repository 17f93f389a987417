package session

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/terminal-to-web/ttw/internal/slowdown"
	"github.com/terminal-to-web/ttw/policy/undo"
)

// Changes is what a tool call did to the workspace's files.
type Changes struct {
	ID        string   `json:"id"`                  // for `ttw-guard undo`
	Workspace string   `json:"workspace,omitempty"` // the session may have moved to another since
	Files     []string `json:"files"`               // the first few, as "deleted a.txt"
	Count     int      `json:"count"`
	// Undone says what came of taking the call back. It is empty until all of that is done.
	Undone string `json:"undone,omitempty"`
	// Partly says what came of an undo that left something, so that the call can still be undone.
	Partly string `json:"partly,omitempty"`
}

const (
	maxFilesShown = 5
	maxUndoDiff   = 1 << 20
	undoTimeout   = 10 * time.Second * slowdown.Factor
)

// findChanges marks the turn's calls that changed files. It takes the lock.
func (s *Session) findChanges() {
	s.mu.Lock()
	rows, workspace, session := map[string]int{}, s.header.Workspace, s.header.ID
	var refused []string
	for i := range s.entries {
		tool := &s.entries[i].Tool
		if tool.call == "" {
			continue
		}
		if tool.Status == Denied {
			refused = append(refused, tool.call)
		}
		rows[tool.call], tool.call = i, ""
	}
	s.mu.Unlock()
	store, err := undo.Find(s.manager.home, workspace)
	if err != nil || len(rows) == 0 {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), undoTimeout)
	defer cancel()
	// Without it the rows lack their Undo, and `ttw-guard undo` says why.
	history, _ := store.HistoryAfter(ctx, session, slices.Collect(maps.Keys(rows)), refused)

	s.mu.Lock()
	defer s.mu.Unlock()
	for _, e := range history.Entries {
		if i, ok := rows[e.Call.Call]; ok && e.Session == session {
			entry, all := s.entries[i], e.Changes()
			entry.Tool.Changes = &Changes{ID: e.ID, Workspace: store.Root(), Count: len(all)}
			for _, c := range all[:min(len(all), maxFilesShown)] {
				entry.Tool.Changes.Files = append(entry.Tool.Changes.Files, c.Kind()+" "+c.Path)
			}
			s.put(entry)
		}
	}
}

// UndoRequest names the call of an entry, and how much to take back.
type UndoRequest struct {
	EntryID int      `json:"entryId"`
	Turn    bool     `json:"turn,omitempty"`  // all the calls of its turn
	Paths   []string `json:"paths,omitempty"` // only these, as a preview names them
}

// UndoPreview is what an undo would do.
type UndoPreview struct {
	Files   []UndoFile  `json:"files"`
	Left    []undo.Left `json:"left"`
	Unsure  []string    `json:"unsure"`
	Diff    string      `json:"diff"`
	Clipped bool        `json:"clipped,omitempty"` // the diff is only the start
	InTurn  int         `json:"inTurn"`            // how many calls of the turn can be undone
}

// UndoFile is a file, or a repository, that an undo changes.
type UndoFile struct {
	Path    string   `json:"path"`
	Action  string   `json:"action"` // restore, revert or remove
	Details []string `json:"details,omitempty"`
}

// undoable returns the store of a request's call, with what to take back there.
func (s *Session) undoable(request UndoRequest) (*undo.Store, undo.Selection, Tool, error) {
	s.mu.Lock()
	var tool Tool
	if id := request.EntryID; id >= 1 && id <= len(s.entries) {
		tool = s.entries[id-1].Tool
	}
	workspace := s.header.Workspace
	s.mu.Unlock()
	if tool.Changes == nil || tool.Changes.Undone != "" {
		return nil, undo.Selection{}, tool, errors.New("that call changed no files, or is undone already")
	}
	chosen := undo.Selection{IDs: []string{tool.Changes.ID}, Turn: request.Turn}
	for _, name := range request.Paths {
		chosen.Paths = append(chosen.Paths, path.Clean(name))
	}
	store, err := undo.Open(s.manager.home, tool.Changes.Workspace)
	if tool.Changes.Workspace == "" { // the first release did not store it
		store, err = undo.Find(s.manager.home, workspace)
	}
	return store, chosen, tool, err
}

// PreviewUndo says what [Session.Undo] would do, and changes nothing.
func (s *Session) PreviewUndo(ctx context.Context, request UndoRequest) (UndoPreview, error) {
	store, chosen, _, err := s.undoable(request)
	if err != nil {
		return UndoPreview{}, err
	}
	plan, err := store.Plan(ctx, chosen)
	if err != nil {
		return UndoPreview{}, err
	}
	diff, err := store.Diff(plan)
	preview := UndoPreview{Files: []UndoFile{}, Left: plan.Result().Left, Unsure: plan.Unsure(), InTurn: plan.InTurn}
	if preview.Clipped = len(diff) > maxUndoDiff; preview.Clipped {
		diff = diff[:strings.LastIndexByte(diff[:maxUndoDiff], '\n')+1]
	}
	preview.Diff = s.browser.Redact(diff)
	for _, c := range plan.Changes() {
		preview.Files = append(preview.Files, UndoFile{c.Path, c.Action(), c.Details})
	}
	return preview, err
}

// Undo takes back what a request names, and says what came of that. It
// first passes the id of the call's audit record to record.
func (s *Session) Undo(ctx context.Context, request UndoRequest, record func(decision string) error) (string, error) {
	s.undoing.Lock()
	defer s.undoing.Unlock()
	store, chosen, tool, err := s.undoable(request)
	if err != nil {
		return "", err
	}
	_ = record(tool.decision) // files come back even while the guard is down
	plan, err := store.Undo(ctx, chosen)
	if err != nil {
		return "", err
	}
	unfinished := plan.Unfinished()
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, entry := range s.entries {
		if entry.Tool.Changes == nil || !slices.Contains(plan.IDs(), entry.Tool.Changes.ID) {
			continue
		}
		changes := *entry.Tool.Changes
		if slices.Contains(unfinished, changes.ID) {
			changes.Partly = outcomeOf(plan, true)
		} else {
			changes.Undone, changes.Partly = outcomeOf(plan, false), ""
		}
		entry.Tool.Changes = &changes
		s.put(entry)
	}
	return outcomeOf(plan, len(unfinished) > 0), nil
}

func outcomeOf(plan undo.Plan, unfinished bool) string {
	text := "Undone."
	if plan.ID == "" {
		text = "Nothing was changed."
	} else if unfinished {
		text = "Undone in part."
	}
	if unfinished {
		for _, file := range plan.Left[:min(len(plan.Left), maxFilesShown)] {
			text += fmt.Sprintf(" Left alone: %s (%s).", file.Path, file.Reason)
		}
		if more := len(plan.Left) - maxFilesShown; more > 0 {
			text += fmt.Sprintf(" So were %d more.", more)
		}
	}
	if plan.ID != "" {
		text += fmt.Sprintf(" `ttw-guard undo %s` reverses this.", plan.ID)
	}
	return text
}
