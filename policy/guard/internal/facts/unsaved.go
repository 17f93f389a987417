package facts

import (
	"cmp"
	"path/filepath"
	"slices"
	"time"

	"github.com/terminal-to-web/ttw/internal/config"
	"github.com/terminal-to-web/ttw/internal/home"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/internal/layer"
	"github.com/terminal-to-web/ttw/policy/undo"
)

// findUnsaved marks the files that the call would change and that no snapshot would hold.
func findUnsaved(c *call) {
	if !c.layers.Context.Snapshot && c.layers.Context.Preset == layer.Presets[0] {
		return // this preset allows no change anyway
	}
	var workspaces []undo.Settings
	var command *policy.Action
	for i := range c.actions {
		a := &c.actions[i]
		if a.Kind == policy.KindCommand {
			command = a
		}
		losesEdits := a.Changed && slices.Contains(a.Effects, checksOut)
		if (a.Op != policy.OpWrite && a.Op != policy.OpDelete && !losesEdits) || !a.Exists || a.Remote {
			continue
		}
		if workspaces == nil {
			workspaces = Workspaces(c.layers)
		}
		switch w, ok := undo.Holding(workspaces, a.Path); {
		case !ok:
		case !c.layers.Context.Snapshot:
			a.Unsaved = policy.UnsavedNoSnapshot
		default:
			whole := a.Op == policy.OpDelete && a.Cause != "move"
			a.Unsaved = undo.New(home.Dir(c.layers.Base.TTWHome), w.Root).Unsaved(w, a.Path, whole)
			if losesEdits && a.Unsaved != "" && command != nil {
				command.Unsaved, command.Changed = a.Unsaved, true // it is the command that a rule asks about
			}
		}
	}
}

// Workspaces gives the settings for the snapshots of each workspace, the call's own first.
func Workspaces(s *layer.Stack) (all []undo.Settings) {
	for i, root := range s.Context.Workspaces {
		if _, covered := undo.Holding(all, root); covered && i >= len(s.Base.Workspaces) {
			continue // one that a policy adds inside another
		}
		w := undo.Settings{
			Root: filepath.Clean(root), Generated: s.Builtin.Undo.Generated, Exclude: s.Undo.Exclude,
			MaxFile:   int64(cmp.Or(s.Undo.MaxFileMB, config.DefaultUndo.MaxFileMB)) << 20,
			MaxSize:   int64(cmp.Or(s.Undo.MaxSizeMB, config.DefaultUndo.MaxSizeMB)) << 20,
			Retention: time.Duration(s.Undo.RetentionDays) * 24 * time.Hour,
		}
		for _, other := range slices.Concat(s.Base.Workspaces, []string{s.Base.TTWHome}) {
			if path, ok := w.Relative(other); ok && path != "." {
				w.Apart = append(w.Apart, path)
			}
		}
		all = append(all, w)
	}
	return all
}
