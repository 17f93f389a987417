package sources

import (
	"cmp"
	"fmt"
	"os/user"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/terminal-to-web/ttw/internal/disk"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/agents"
	"github.com/terminal-to-web/ttw/policy/shell"
)

// userPlaces is what a request's variables say about where the user's things are.
type userPlaces struct {
	home, temp string
	moved      string // the agents' folders, each followed by a NUL
	second     int64  // links there seldom move, so they are followed once a second
}

// baseContext is the part of the context that no layer has a say in. The first workspace is the project.
func (l *Loader) baseContext(request policy.Request) (policy.Context, error) {
	env := request.Env
	places := userPlaces{
		home: cmp.Or(env["HOME"], env["USERPROFILE"]), temp: env["TMPDIR"], second: time.Now().Unix(),
	}
	for _, agent := range agents.All() {
		places.moved += env[agent.MovedBy] + "\x00"
	}
	if !filepath.IsAbs(places.home) {
		current, err := user.Current()
		if err != nil {
			return policy.Context{}, fmt.Errorf("cannot tell which folder is the user's home (%w): set HOME", err)
		}
		places.home = current.HomeDir
	}
	c, ok := l.places.Get(places)
	if !ok {
		c = policy.Context{Home: realPath(places.home), TTWHome: realPath(string(l.home))}
		c.Temp, c.AgentHomes = places.tempFolders(c.Home), places.agentHomes(c.Home)
		l.places.Add(places, c)
	}

	start := cmp.Or(request.Workspace, env["TTW_WORKSPACE"], request.Cwd)
	if !filepath.IsAbs(start) {
		start = filepath.Join(request.Cwd, start)
	}
	c.Workspaces, c.Preset = workspaces(realPath(start), c.Home), request.Preset
	c.Agent, c.Subagent, c.Unmasked = request.Agent, request.Subagent, request.Unmasked
	c.UnseenInput = agents.Named(request.Agent).TypesUnseen
	c.Today = time.Now().Format(time.DateOnly)
	return c, nil
}

func (p userPlaces) tempFolders(userHome string) []string {
	temp := []string{p.temp, "/tmp", "/var/tmp"}
	if runtime.GOOS == "windows" {
		temp = append(temp, filepath.Join(userHome, "AppData", "Local", "Temp"))
	}
	return slices.DeleteFunc(folders(temp), func(path string) bool { return path == userHome || filepath.Dir(path) == path })
}

// agentHomes lists the folders to which a variable, or a link into a repository
// of dotfiles, has moved an agent's settings. The rules know the usual places.
func (p userPlaces) agentHomes(userHome string) []string {
	var usual []string
	for _, agent := range agents.All() {
		usual = append(usual, userHome+"/"+agent.Folder)
	}
	found := folders(append(strings.Split(p.moved, "\x00"), usual...))
	for _, dir := range found {
		for _, name := range []string{"settings.json", "hooks.json", "config.toml", "config.json"} {
			if file := filepath.Join(dir, name); disk.Exists(file) {
				found = append(found, filepath.Dir(realPath(file)))
			}
		}
	}
	return slices.DeleteFunc(folders(found), func(path string) bool { return slices.Contains(usual, path) })
}

// folders resolves the paths that are absolute, and drops repeats.
func folders(paths []string) []string {
	resolved := []string{}
	for _, path := range paths {
		if filepath.IsAbs(path) {
			if path = realPath(path); !slices.Contains(resolved, path) {
				resolved = append(resolved, path)
			}
		}
	}
	return resolved
}

func realPath(path string) string { return shell.RealPath(path, nil) }
