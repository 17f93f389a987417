//go:build linux || darwin

package supervisor

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/terminal-to-web/ttw/internal/atomicfile"
	"github.com/terminal-to-web/ttw/internal/disk"
	"github.com/terminal-to-web/ttw/policy/sandbox"
	"github.com/terminal-to-web/ttw/policy/sandbox/registries"
)

// publicFolder, in a session, holds what the supervisor writes for its commands to read.
const publicFolder = "public"

// layout turns a plan's limits into what one command finds around it. The zero value is ready.
type layout struct {
	search    search
	authority authority
	trust     atomic.Pointer[trust] // the last command's
	reads     reads
}

// apply settles a command's files, ports and registries, and returns the variables that go with them.
func (l *layout) apply(session sandbox.Session, c *command) (env []string, err error) {
	c.closed = slices.Concat(c.plan.Limits.ClosedPorts, c.upstreamPorts())
	if c.files, err = findFiles(c, &l.search); err != nil {
		return nil, err
	}
	c.refusals.files = &c.files
	if len(c.plan.Workspaces) == 0 {
		c.refusals.advice = sandbox.NoWorkspace + "."
	}
	if env, err = l.showSettings(session, c); err != nil {
		return nil, fmt.Errorf("cannot prepare the package managers' settings: %w", err)
	}
	if err := l.reads.standIn(session, c); err != nil {
		return nil, err
	}
	for name, value := range c.plan.Limits.Env {
		env = append(env, name+"="+value)
	}
	return env, nil
}

// showSettings gives a command the package managers' settings with placeholders for their tokens, and has it trust the proxy that adds those.
func (l *layout) showSettings(session sandbox.Session, c *command) (env []string, err error) {
	// A command must not be able to name a registry for the next one.
	settings, err := registries.Read(c.plan.Limits.Registries, func(path string) (string, bool) {
		resolved, err := filepath.EvalSymlinks(c.files.expand(path))
		if err != nil || c.files.placeOf(resolved).access == writable {
			return "", false
		}
		return resolved, c.files.placeOf(resolved).access == hidden
	})
	if err != nil {
		return nil, err
	}
	c.gateway.settings = settings
	c.gateway.trust = &trust{}
	if settings.NeedsCertificate {
		if c.gateway.trust, err = l.trustFor(session, c); err != nil {
			return nil, err
		}
	}
	env = slices.Clone(c.gateway.trust.env)
	for _, file := range settings.Files {
		around := c.files.placeOf(file.Path)
		inHiddenFolder, isHidden := around.access == hidden && around.path != file.Path, around.access == hidden
		if inHiddenFolder || !isHidden && !file.HasSecrets || workspaceOf(c.plan, file.Path) != "" {
			continue
		}
		if !isHidden {
			c.files.places = append(c.files.places, place{file.Path, hidden})
		}
		for _, roots := range file.Roots {
			file.Text = strings.ReplaceAll(file.Text, roots, cmp.Or(c.gateway.trust.extended[roots], roots))
		}
		if c.files.standIns[file.Path], err = publish(session, file.Path, []byte(file.Text)); err != nil {
			return nil, err
		}
		if file.Variable != "" && !canMount {
			env = append(env, strings.ReplaceAll(file.Variable, "$file", c.files.standIns[file.Path]))
		}
	}
	if len(env) > 0 {
		public, err := filepath.EvalSymlinks(session.Path(publicFolder))
		c.files.places = append(c.files.places, place{public, readOnly})
		return env, err
	}
	return nil, nil
}

// publish writes a file that stands for another, once, and returns its path.
func publish(session sandbox.Session, original string, text []byte) (string, error) {
	sum := sha256.Sum256(slices.Concat([]byte(original), text))
	folder := session.Path(publicFolder)
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return "", err
	}
	folder, err := filepath.EvalSymlinks(folder)
	path := filepath.Join(folder, fmt.Sprintf("%x-%s", sum[:8], filepath.Base(original)))
	if err != nil || disk.Exists(path) {
		return path, err
	}
	return path, atomicfile.Write(path, text, 0o600)
}
