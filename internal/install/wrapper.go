package install

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/terminal-to-web/ttw/internal/atomicfile"
	"github.com/terminal-to-web/ttw/internal/box"
	"github.com/terminal-to-web/ttw/internal/config"
	"github.com/terminal-to-web/ttw/internal/jsonfile"
)

// Claude Code reaches the box through a script that its settings name. It is installed under every
// preset, so that a change of preset needs no restart.

// prefixVariable names the program that Claude Code puts before each command.
const prefixVariable = "CLAUDE_CODE_SHELL_PREFIX"

const wrapperName = "ttw-shell"

// ErrNoBox is about an agent that has no way to put a wrapper before its commands. The user has nothing to mend.
var ErrNoBox = errors.New("cannot be put in the box, so its verdicts are those of edit")

var prefixPlace = []string{"env", prefixVariable}

// SessionWrapper returns the prefix for a Claude Code that ttw starts itself: the script, unless the user has a prefix of their own.
func (s Site) SessionWrapper() (string, error) {
	path := s.Home.Path("state", wrapperName)
	if s.cannotWrap(path, "") != nil {
		return s.Getenv(prefixVariable), nil
	}
	_, err := s.writeWrapper(path)
	return path, err
}

// cannotWrap says why the script at a path cannot be the prefix, given the one in the user's settings.
func (s Site) cannotWrap(path, prefix string) error {
	for _, theirs := range []string{prefix, s.Getenv(prefixVariable)} {
		if theirs != "" && filepath.Base(theirs) != wrapperName {
			return fmt.Errorf("%s is already %s: unset it, then run `ttw-guard install --agent claude`", prefixVariable, theirs)
		}
	}
	switch {
	case runtime.GOOS == "windows":
		return errors.New("there is no box for Windows: use WSL 2, or another preset")
	case s.beside("ttw-box") == "":
		return fmt.Errorf("ttw-box is not in %s: keep ttw's programs in one folder", s.Bin)
	case strings.Contains(path, " -"):
		return fmt.Errorf("the path %s has \" -\" in it, which Claude Code would take for a flag: move that folder", path)
	}
	return nil
}

func (s Site) wrapperScript() string { return box.ClaudeScript(s.Home, s.beside("ttw-box"), marker) }

func (s Site) writeWrapper(path string) ([]string, error) {
	old, _ := os.ReadFile(path)
	if string(old) == s.wrapperScript() {
		return nil, os.Chmod(path, 0o700)
	}
	return []string{path}, atomicfile.Write(path, []byte(s.wrapperScript()), 0o700)
}

func prefixIn(doc *jsonfile.Document) (prefix string) {
	_, _ = doc.Get(&prefix, prefixPlace...) // anything but text is none
	return prefix
}

// withWrapper follows a change to a user's hook for Claude Code with the same change to the wrapper.
func (s Site) withWrapper(name string, changed []string, err error, change func(agent) ([]string, error)) ([]string, error) {
	if err != nil || name != "claude" || s.System {
		return changed, err
	}
	a, err := s.agent(name)
	if err != nil {
		return changed, err
	}
	more, err := change(a)
	return slices.Compact(append(changed, more...)), err
}

// addWrapper passes over a user who cannot have it. Under the contained preset, CheckWrapper tells them why.
func (s Site) addWrapper(a agent) (changed []string, err error) {
	path := filepath.Join(a.dir, wrapperName)
	edited, err := editJSON(a.hookFile, func(doc *jsonfile.Document) (err error) {
		if s.cannotWrap(path, prefixIn(doc)) != nil {
			return nil
		}
		if changed, err = s.writeWrapper(path); err != nil || prefixIn(doc) == path {
			return err
		}
		return doc.Set(path, prefixPlace...)
	})
	return append(edited, changed...), err
}

func removeWrapper(a agent) ([]string, error) {
	changed, err := editJSON(a.hookFile, func(doc *jsonfile.Document) error {
		if filepath.Base(prefixIn(doc)) == wrapperName {
			removeUpward(doc, prefixPlace...)
		}
		return nil
	})
	if err == nil {
		if err = os.Remove(filepath.Join(a.dir, wrapperName)); errors.Is(err, fs.ErrNotExist) {
			err = nil
		}
	}
	return changed, err
}

// CheckWrapper returns nil if an agent's commands will go through the box, or else the cause and its fix.
func (s Site) CheckWrapper(name string) error {
	if name != "claude" {
		return fmt.Errorf("the commands of %s %w", name, ErrNoBox)
	}
	a, err := s.agent(name)
	if err != nil {
		return err
	}
	doc, err := jsonfile.Read(a.hookFile)
	if err != nil {
		return err
	}
	path := filepath.Join(a.dir, wrapperName)
	if err := s.cannotWrap(path, prefixIn(doc)); err != nil {
		return err
	}
	if script, _ := os.ReadFile(path); prefixIn(doc) != path || string(script) != s.wrapperScript() {
		return errors.New("the commands of claude do not go through the box: run `ttw-guard install --agent claude`")
	}
	if holds(doc, true, []string{"sandbox", "enabled"}) {
		return fmt.Errorf("the box cannot start inside Claude Code's own sandbox: set sandbox.enabled to false in %s", a.hookFile)
	}
	return nil
}

// CheckBox returns nil unless the config asks for the box and these agents will not get it. It runs the self-test.
func (s Site) CheckBox(ctx context.Context, agents []string) error {
	settings, err := config.Load(s.Home)
	if err != nil || settings.Preset != "contained" {
		return err
	}
	if _, err = box.SelfTest(ctx, s.Home, settings.Contained.Bubblewrap); err != nil {
		return fmt.Errorf("%w; until then, verdicts are those of edit", err)
	}
	for _, name := range agents {
		err = errors.Join(err, s.CheckWrapper(name))
	}
	return err
}
