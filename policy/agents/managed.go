package agents

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"

	"github.com/terminal-to-web/ttw/internal/disk"
	"github.com/terminal-to-web/ttw/internal/jsonfile"
)

// Managed returns the file of managed settings that holds a ttw hook for an agent, or "".
// The user then needs no hook of their own, which would have each call judged twice.
func (s Site) Managed(name string) string {
	s.System = true
	t, err := s.target(name)
	if err != nil || t.installed(t.hooks.commandKey) == "" {
		return ""
	}
	return t.hooks.file
}

// checkManaged is CheckHook for a user whose agent has a managed hook.
func (t target) checkManaged() error {
	if t.installed(t.hooks.commandKey) != "" {
		return fmt.Errorf("both %s and %s have a ttw hook, so each call is judged twice: %s, which takes out your own",
			t.Managed(t.Name), t.hooks.file, t.reinstall())
	}
	t.hooks.file, t.System = t.Managed(t.Name), true
	doc, err := jsonfile.Read(t.hooks.file)
	if err != nil {
		return err
	}
	return t.checkComplete(doc)
}

// addManaged writes the hooks where every user can read them, and pins the setting that switches hooks on.
func (t target) addManaged() ([]string, error) {
	entries, err := t.entries()
	if err = cmp.Or(err, t.checkShared()); err != nil {
		return nil, err
	}
	if err := os.MkdirAll(t.dir, 0o755); err != nil {
		return nil, fmt.Errorf("%w: run this as root", err)
	}
	changed, err := shared(t.hooks.file, func(path string) ([]string, error) {
		return editJSON(path, func(doc *jsonfile.Document) error {
			off := t.hooks.off
			if err := t.put(doc, entries); err != nil || off.place == nil || holds(doc, !off.value, off.place) {
				return err
			}
			return doc.Set(!off.value, off.place...)
		})
	})
	if err != nil || t.hooks.pin == nil {
		return changed, err
	}
	pinned, err := t.hooks.pin(t.dir)
	return append(changed, pinned...), err
}

// shared edits a file, and lets all users read it if that made it.
func shared(path string, edit func(path string) ([]string, error)) ([]string, error) {
	existed := disk.Exists(path)
	changed, err := edit(path)
	if len(changed) > 0 && !existed {
		err = cmp.Or(err, os.Chmod(path, 0o644))
	}
	return changed, err
}

// checkShared finds a reason why other users could not run the hook's program, which would block their every call.
func (s Site) checkShared() error {
	for dir := s.Bin; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if info, err := os.Stat(dir); err == nil && info.Mode().Perm()&0o001 == 0 {
			return fmt.Errorf("%s is closed to other users, whose every call would be blocked: move ttw's programs to a folder such as /usr/local/bin, and run this from there", dir)
		}
	}
	return nil
}
