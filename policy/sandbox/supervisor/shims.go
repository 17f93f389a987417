//go:build linux || darwin

package supervisor

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/terminal-to-web/ttw/internal/disk"
	"github.com/terminal-to-web/ttw/internal/home"
	"github.com/terminal-to-web/ttw/internal/launch"
	"github.com/terminal-to-web/ttw/policy/sandbox"
)

// Beside the shims, for a handed-over command: these run a hook, or shell text, in the sandbox again.
const (
	hookScript  = ".hook"
	shellScript = ".sh"
)

// shims makes the folder that stands first on a sandboxed command's PATH. It has a script for each installed program
// that may be handed over. It is named for what it holds, so a build that keeps a program's path works in the next session.
type shims struct {
	mu        sync.Mutex
	key, last string
}

func (s *shims) folder(dir home.Dir, handover *sandbox.Handover, path string) (string, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	folders := slices.DeleteFunc(filepath.SplitList(path), func(folder string) bool { return sandbox.IsShims(dir, folder) })
	var key strings.Builder
	fmt.Fprint(&key, handover.Programs, handover.Uses)
	for _, folder := range folders {
		if info, err := os.Stat(folder); err == nil {
			fmt.Fprint(&key, folder, info.ModTime())
		}
	}
	if key.String() == s.key && disk.Exists(s.last) {
		return s.last, nil
	}
	wrapper, err := launch.Program("ttw-box")
	if err != nil {
		return "", err
	}
	script := func(words ...string) string {
		return "#!/bin/sh\nexec " + sandbox.Quote(wrapper) + " " + strings.Join(words, " ") + ` "$@"` + "\n"
	}
	scripts := map[string]string{hookScript: script("hook", `"$0"`), shellScript: script("back", "/bin/sh")}
	for _, name := range slices.AppendSeq(slices.Clone(handover.Programs), maps.Keys(handover.Uses)) {
		if slices.ContainsFunc(folders, func(folder string) bool { return sandbox.Runnable(filepath.Join(folder, name)) }) {
			scripts[name] = script("hand", sandbox.Text([]string{string(dir), strings.Join(handover.Uses[name], " "), name}))
		}
	}
	folder := filepath.Join(sandbox.Shims(dir), fmt.Sprintf("%.6x", sha256.Sum256(fmt.Append(nil, scripts))))
	if err := writeScripts(folder, scripts); err != nil {
		return "", fmt.Errorf("cannot write %s: %w", folder, err)
	}
	s.key, s.last = key.String(), folder
	return folder, nil
}

// writeScripts makes the folder whole or not at all. Another supervisor may be making it too.
func writeScripts(folder string, scripts map[string]string) error {
	if disk.Exists(folder) {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(folder), 0o700); err != nil {
		return err
	}
	draft, err := os.MkdirTemp(filepath.Dir(folder), ".draft")
	if err != nil {
		return err
	}
	defer os.RemoveAll(draft)
	for name, text := range scripts {
		err = errors.Join(err, os.WriteFile(filepath.Join(draft, name), []byte(text), 0o500))
	}
	if err == nil {
		err = os.Rename(draft, folder)
	}
	if disk.Exists(folder) {
		return nil
	}
	return err
}

// prelude is shell text that puts the shims first again, as a profile or the agent's snapshot may have set PATH.
func (c *command) prelude(folder string) string {
	var text strings.Builder
	text.WriteString("export PATH=" + sandbox.Quote(folder) + `:"${PATH#` + sandbox.Quote(folder+":") + `}"; `)
	for _, path := range c.plan.Named {
		fmt.Fprintf(&text, `%s() { %s "$@"; }; `, path, sandbox.Quote(filepath.Join(folder, filepath.Base(path))))
	}
	return text.String()
}
