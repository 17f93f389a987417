//go:build linux || darwin

package supervisor

import "github.com/terminal-to-web/ttw/policy/secrets"

func (c *command) secretPlaces() secrets.Places {
	places := secrets.Places{Workspaces: c.plan.Workspaces, Dir: c.dir, Globs: c.plan.Limits.Mask.Globs, Env: c.env, Command: c.text}
	for _, p := range c.files.places {
		if p.access == hidden {
			places.Files = append(places.Files, p.path)
		}
	}
	return places
}
